// Command student is a solver as a student might write it, with the bug that
// $BUG names. $READS and $PRINTS choose its input and output. It shares no code with puzzlebot.
package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"
)

var bug = os.Getenv("BUG")

func main() {
	if bug == "child" {
		time.Sleep(time.Minute)
		return
	}
	misbehave()
	depth := map[string]int{}
	for i, start := range readBoards() {
		if bug != "keeps-visited" {
			clear(depth)
		}
		if i > 0 && bug == "reads-one" {
			return
		}
		if i > 0 && os.Getenv("READS") == "spaced" {
			fmt.Println()
		}
		solve(start, depth)
	}
}

func goalFor(start string) string {
	switch bug {
	case "blank-first":
		return "012345678"[:len(start)]
	case "snail":
		return map[int]string{6: "123054", 9: "123804765"}[len(start)]
	}
	return "12345678"[:len(start)-1] + "0"
}

func misbehave() {
	switch bug {
	case "spins":
		for {
		}
	case "sleeps":
		time.Sleep(400 * time.Millisecond)
	case "reopens":
		os.Exit(0)
	case "hangs-with-child", "leaves-child":
		child := exec.Command(os.Args[0])
		child.Env = []string{"BUG=child"}
		child.Stdout = os.Stdout
		child.ExtraFiles = lifeline()
		if err := child.Start(); err != nil {
			panic(err)
		}
		if bug == "hangs-with-child" {
			child.Wait()
		}
	case "floods":
		for {
			fmt.Print(strings.Repeat("searching\n", 10_000))
		}
	case "chatters":
		fmt.Print("Moves: ")
	case "debugs":
		fmt.Fprint(os.Stderr, strings.Repeat("visiting\n", 20000))
	}
}

func solve(start string, depth map[string]int) {
	moves, path := search(start, goalFor(start), depth)
	switch {
	case bug == "counts-boards" && moves >= 0:
		moves++
	case bug == "zero-if-none" && moves < 0:
		moves = 0
	case bug == "throws-if-none" && moves < 0:
		panic("the queue is empty")
	case bug == "odd-one" && moves == 9:
		moves = 4
	case bug == "hoards" && moves == 0:
		hoard := make([]byte, 40<<20)
		for i := 0; i < len(hoard); i += 4096 {
			hoard[i] = 1
		}
		time.Sleep(100 * time.Millisecond) // as a search would hold it
	}
	printAnswer(start, moves, path)
}

// lifeline is a named pipe, whose reader learns when every child has died.
func lifeline() []*os.File {
	pipe, err := os.OpenFile(os.Getenv("LIFELINE"), os.O_WRONLY, 0)
	if err != nil {
		panic(err)
	}
	return []*os.File{pipe}
}

// search is breadth-first on two rows and A* on three, with a stack for each f.
func search(start, goal string, depth map[string]int) (moves int, path string) {
	estimate := func(string) int { return 0 }
	if len(start) == 9 {
		if inversions(start)%2 != inversions(goal)%2 {
			return -1, ""
		}
		estimate = func(board string) int { return manhattan(board, goal) }
	}
	depth[start] = 0
	paths := map[string]string{}
	open := map[int][]string{estimate(start): {start}}
	for f := 0; f < 1000; f++ {
		for len(open[f]) > 0 {
			board := open[f][len(open[f])-1]
			open[f] = open[f][:len(open[f])-1]
			if board == goal && bug != "tests-successors" {
				return depth[board], paths[board]
			}
			if bug == "gives-up" && depth[board] >= 12 || bug == "keeps-integers" && board[0] == '0' {
				continue
			}
			for _, next := range successors(board) {
				if next == goal && bug == "tests-successors" {
					return depth[board] + 1, ""
				}
				if known, seen := depth[next]; seen && (known <= depth[board]+1 || bug == "depth-first") {
					continue
				}
				depth[next] = depth[board] + 1
				step := strings.IndexByte(next, '0') - strings.IndexByte(board, '0')
				paths[next] = paths[board] + string("u.l.r.d"[step+3])
				priority := max(f, depth[next]+estimate(next))
				if bug == "depth-first" {
					priority = f
				}
				open[priority] = append(open[priority], next)
			}
		}
	}
	return -1, ""
}

func successors(board string) (boards []string) {
	blank := strings.IndexByte(board, '0')
	for _, step := range []int{-3, 3, -1, 1} {
		to := blank + step
		overruns := to >= len(board)
		wraps := (step == -1 || step == 1) && to/3 != blank/3
		if to < 0 || overruns && bug != "overruns" || wraps && bug != "wraps" {
			continue
		}
		cells := []byte(board)
		cells[blank], cells[to] = cells[to], cells[blank]
		boards = append(boards, string(cells))
	}
	return boards
}

func inversions(board string) (n int) {
	for i := range board {
		for _, later := range []byte(board[i:]) {
			if later != '0' && later < board[i] {
				n++
			}
		}
	}
	return n
}

func manhattan(board, goal string) (sum int) {
	for cell, tile := range board {
		if home := strings.IndexRune(goal, tile); tile != '0' {
			sum += max(cell/3-home/3, home/3-cell/3) + max(cell%3-home%3, home%3-cell%3)
		}
	}
	return sum
}
