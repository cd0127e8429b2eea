package main

import (
	"bytes"
	"math/rand/v2"
	"os"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"puzzlebot/solver/screenshot/internal/digit"
)

func TestLongTrainingLearnsAndRepeats(t *testing.T) {
	if os.Getenv("PUZZLEBOT_LONG_TESTS") != "1" {
		t.Skip("set PUZZLEBOT_LONG_TESTS=1 to run the long tests")
	}
	font, ok := parseFace(goregular.TTF)
	if !ok {
		t.Fatal("Go Regular was refused")
	}
	const epochs = 4
	train := func(count int) ([]byte, []sample) {
		rng := rand.New(rand.NewPCG(1, 0))
		samples := newSampler([][]face{{font}}, rng).samples(count)
		trainer := newTrainer(rng, epochs*count/batchSize+1)
		for range epochs {
			trainer.epoch(samples)
		}
		return trainer.network.Encode(), samples
	}
	first, _ := train(8)
	if second, _ := train(8); !bytes.Equal(first, second) {
		t.Error("one seed gave two models")
	}
	model, samples := train(4 * batchSize)
	if got := accuracy(digit.Decode(model), samples); got < 0.4 {
		t.Errorf("%.2f of the samples were learnt", got)
	}
}
