// Train writes the models that package score embeds. From the project's root:
//
//	go run ./solver/internal/beam/train [class...]
//
// It needs no data. The beam solves seeded boards, and learns to prefer the
// boards that led to each solution. Work is counted in boards, so a second run
// writes the same files.
package main

import (
	"flag"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"puzzlebot/solver/internal/grid"
	"puzzlebot/solver/internal/score"
)

// A plan says how to train one class's model.
type plan struct {
	class  score.Class
	from   score.Class // whose model to start from, if any
	shapes [][2]int    // taken in turn
	stages []stage
}

// A stage solves boards at one width, while its rate of learning falls to 0.
// Narrow beams learn fast, and wide ones find better solutions to learn from.
type stage struct {
	boards, width int
	rate          float32
}

func plans() []plan {
	return []plan{{
		class:  score.Small,
		shapes: [][2]int{{5, 5}, {5, 5}, {4, 5}, {5, 5}, {4, 4}, {5, 5}, {4, 6}, {5, 5}},
		stages: []stage{{5000, 60, 2.5}, {10000, 250, 1}},
	}, {
		class:  score.Medium,
		from:   score.Small,
		shapes: [][2]int{{6, 6}, {7, 7}, {5, 6}, {6, 6}, {5, 8}, {7, 7}, {4, 9}},
		stages: []stage{{3000, 60, 2.5}, {3000, 200, 1.2}},
	}, {
		class:  score.Large,
		from:   score.Medium,
		shapes: [][2]int{{8, 8}, {10, 10}, {9, 9}, {6, 10}},
		stages: []stage{{8000, 60, 1.5}, {6000, 250, 0.6}},
	}, {
		class:  score.Narrow,
		from:   score.Small,
		shapes: [][2]int{{2, 10}, {3, 10}, {3, 6}, {2, 8}, {3, 8}},
		stages: []stage{{4000, 50, 2.5}, {3000, 200, 1}},
	}}
}

func main() {
	dir := flag.String("dir", filepath.Join("solver", "internal", "score"), "the folder of the models")
	flag.Parse()
	var chosen []plan
	for _, pl := range plans() {
		if flag.NArg() == 0 || slices.Contains(flag.Args(), string(pl.class)) {
			chosen = append(chosen, pl)
		}
	}
	if len(chosen) < flag.NArg() {
		log.Fatal("the classes are small, medium, large and narrow")
	}
	for _, pl := range chosen {
		if err := pl.run(*dir); err != nil {
			log.Fatal(err)
		}
	}
}

func (pl *plan) run(dir string) error {
	model := score.Untrained()
	if pl.from != "" {
		data, err := os.ReadFile(filepath.Join(dir, pl.from.File()))
		if err != nil {
			return err
		}
		model = score.Decode(data)
	}
	tr := newTrainer(model, rand.New(rand.NewPCG(15, 24)))
	for _, stage := range pl.stages {
		var moves, manhattan, lost int
		for i := range stage.boards {
			size := pl.shapes[i%len(pl.shapes)]
			p := randomPosition(grid.Shape{Rows: size[0], Cols: size[1]}, tr.rng)
			rate := stage.rate * float32(stage.boards-i) / float32(stage.boards)
			length, found := tr.learn(p, stage.width, rate)
			if found {
				moves += length
				manhattan += p.Manhattan()
			} else {
				lost++
			}
		}
		log.Printf("%s, width %d: %.4f times the Manhattan distance; %d of %d boards lost",
			pl.class, stage.width, float64(moves)/float64(manhattan), lost, stage.boards)
	}
	return os.WriteFile(filepath.Join(dir, pl.class.File()), model.Encode(), 0o644)
}
