package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// BenchmarkColdSolve sets a whole run of solve, on a hardest board, beside one of version.
func BenchmarkColdSolve(b *testing.B) {
	program := build(b)
	compare(b, "x-version", 3, os.DevNull, []string{program, "solve", "867254301"}, []string{program, "version"})
}

// BenchmarkAllLines sets solve --lines beside wc -w, on every 3x3 board.
func BenchmarkAllLines(b *testing.B) {
	if _, err := exec.LookPath("wc"); err != nil {
		b.Skip("wc is not installed")
	}
	var boards bytes.Buffer
	permute([]byte("0 1 2 3 4 5 6 7 8\n"), 0, &boards)
	file := filepath.Join(b.TempDir(), "boards.txt")
	if err := os.WriteFile(file, boards.Bytes(), 0o600); err != nil {
		b.Fatal(err)
	}
	compare(b, "x-wc", 20, file, []string{build(b), "solve", "--lines"}, []string{"wc", "-w"})
}

// permute writes the line with every arrangement of its digits from the given byte on.
func permute(line []byte, from int, out *bytes.Buffer) {
	if from == len(line) {
		out.Write(line)
	}
	for i := from; i < len(line); i += 2 {
		line[from], line[i] = line[i], line[from]
		permute(line, from+2, out)
		line[from], line[i] = line[i], line[from]
	}
}

func build(b *testing.B) string {
	b.Helper()
	program := filepath.Join(b.TempDir(), "puzzlebot.exe")
	if output, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	return program
}

// compare runs two commands in turn on one input, and reports the ratio of their wall times.
func compare(b *testing.B, unit string, target float64, input string, ours, yardstick []string) {
	b.Helper()
	var ourTime, theirTime time.Duration
	for b.Loop() {
		ourTime += wallTime(b, input, ours)
		theirTime += wallTime(b, input, yardstick)
	}
	ratio := float64(ourTime) / float64(theirTime)
	b.ReportMetric(float64(ourTime)/float64(b.N), "ns/op")
	b.ReportMetric(ratio, unit)
	if ratio > target {
		b.Errorf("%.1f %s is over the target of %v", ratio, unit, target)
	}
}

func wallTime(b *testing.B, input string, args []string) time.Duration {
	b.Helper()
	file, err := os.Open(input)
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	command := exec.Command(args[0], args[1:]...)
	command.Stdin = file
	began := time.Now()
	if err := command.Run(); err != nil {
		b.Fatal(err)
	}
	return time.Since(began)
}
