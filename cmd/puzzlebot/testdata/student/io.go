package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
)

// readBoards takes any one board, unless $READS insists on a form.
func readBoards() (boards []string) {
	input, _ := io.ReadAll(os.Stdin)
	reads := os.Getenv("READS")
	if reads == "file" {
		input, _ = os.ReadFile(os.Args[1])
	}
	fields := strings.Fields(string(input))
	switch reads {
	case "digits":
		return []string{fields[0][:6]}
	case "x":
		if !slices.Contains(fields, "x") {
			fmt.Println(-1)
			return nil
		}
	case "file":
		fields = fields[len(fields)-6:]
	case "counted", "spaced":
		if fields[0] != fmt.Sprint(len(fields)/6) || len(fields)%6 != 1 {
			panic("no count")
		}
		fields = fields[1:]
	}
	tiles := strings.ReplaceAll(strings.Join(fields, ""), "x", "0")
	if len(tiles) == 9 {
		return []string{tiles}
	}
	for ; len(tiles) > 0; tiles = tiles[6:] {
		boards = append(boards, tiles[:6])
	}
	return boards
}

func printAnswer(start string, moves int, path string) {
	switch bug {
	case "cut-short":
		path = path[:max(0, len(path)-1)]
	case "dithers", "wanders":
		there := map[bool]string{true: "du", false: "ud"}[strings.IndexByte(start, '0') < 3]
		path = strings.Repeat(there, map[string]int{"dithers": 1, "wanders": 20}[bug]) + path
	}
	styles := map[string][2]string{
		"":         {fmt.Sprint(moves), "-1"},
		"path":     {path, "unsolvable"},
		"capitals": {strings.ToUpper(path), "This puzzle is not solvable."},
		"sentence": {fmt.Sprintf("Enter 6 tiles: Solved the 5-puzzle in %d moves (212 nodes).", moves), "Enter 6 tiles: No solution."},
		"labelled": {fmt.Sprintf("Minimum number of moves = %d\n2 3\n%s", moves, start), "No solution possible"},
	}
	style := styles[os.Getenv("PRINTS")]
	if moves < 0 {
		fmt.Println(style[1])
	} else {
		fmt.Println(style[0])
	}
}
