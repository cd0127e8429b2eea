package main

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"puzzlebot/solver/internal/beam"
	"puzzlebot/solver/internal/grid"
	"puzzlebot/solver/internal/score"
)

func TestTrainingRepeatsAndHelps(t *testing.T) {
	pl := plan{class: score.Small, shapes: [][2]int{{4, 4}}, stages: []stage{{boards: 15, width: 16, rate: 4}}}
	train := func() []byte {
		dir := t.TempDir()
		if err := pl.run(dir); err != nil {
			t.Fatal(err)
		}
		data, err := os.ReadFile(filepath.Join(dir, pl.class.File()))
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	data := train()
	if !bytes.Equal(data, train()) {
		t.Error("a second run wrote other weights")
	}

	moves := func(model *score.Model) (total int) {
		const lost = 300
		var b beam.Beam
		rng := rand.New(rand.NewPCG(1, 2))
		for range 6 {
			p := randomPosition(grid.Shape{Rows: 4, Cols: 4}, rng)
			path, found := b.Search(t.Context(), &beam.Task{Position: p, Model: model, AtMost: lost, MaxWidth: 16})
			total += len(path)
			if !found {
				total += lost
			}
		}
		return total
	}
	before, after := moves(score.Untrained()), moves(score.Decode(data))
	if after >= before {
		t.Errorf("training took other boards from %d moves to %d", before, after)
	}
}
