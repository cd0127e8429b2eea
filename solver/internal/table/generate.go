//go:build ignore

// Generate writes the embedded 3x3 tables.
package main

import (
	"log"
	"os"

	"puzzlebot/solver/internal/grid"
	"puzzlebot/solver/internal/table"
)

func main() {
	for name, blank := range map[string]grid.Cell{"corner": 0, "edge": 1, "centre": 4} {
		distances := table.Build(grid.Shape{Rows: 3, Cols: 3}, blank)
		if err := os.WriteFile("3x3-"+name+".bin", distances, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
