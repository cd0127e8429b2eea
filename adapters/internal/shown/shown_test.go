package shown

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestKeypad(t *testing.T) {
	for rows, want := range map[string]string{
		"1,2/3,·/Undo,Restart": "1 2\n3 ·",
		"1,\u200b/3,2/⬅️,➡️":   "1 _\n3 2",
		"1️⃣,2️⃣/3️⃣,⬛":        "1️⃣ 2️⃣\n3️⃣ ⬛",
		"1,x/3,2,Quit":         "1 x\n3 2 Quit",
		"1,2,3,4":              "",
		"#1,#2/#3,#4":          "",
		"09:00,10:00/11:00":    "",
	} {
		var labels [][]string
		for row := range strings.SplitSeq(rows, "/") {
			labels = append(labels, strings.Split(row, ","))
		}
		if got := keypad(labels); got != want {
			t.Errorf("%q gives %q, want %q", rows, got, want)
		}
	}
}

func TestFields(t *testing.T) {
	const unnamed = "\u200b"
	for want, fields := range map[string][]Field{
		"Row 1: 1 0\nRow 2: 3 2":              {{"Row 1", "1 0", false}, {"Row 2:", "3 2", false}},
		"Start\n1 0\n3 2\n\nGoal\n1 2\n3 0\n": {{"Start", "1 0\n3 2", true}, {"Goal", "1 2\n3 0", true}},
		"1 0\n3 2\nMoves: 4":                  {{unnamed, "1\n3", true}, {unnamed, "0\n2", true}, {"Moves", "4", true}},
		"1\n0\n3\n2": {
			{unnamed, "1", true}, {unnamed, "0", true}, {unnamed, "3", true}, {unnamed, "2", true},
		},
	} {
		if got := Fields(fields); got != want {
			t.Errorf("%v give %q, want %q", fields, got, want)
		}
	}
}

func FuzzFields(f *testing.F) {
	f.Add("1\n3", "0\n2")
	f.Add(" a b\n", "\n")
	f.Fuzz(func(t *testing.T, first, second string) {
		got := Fields([]Field{{"", first, true}, {"", second, true}})
		want := len(strings.Fields(first + " " + second))
		if utf8.ValidString(first+" "+second) && len(strings.Fields(got)) != want {
			t.Errorf("%q and %q lose a word in %q", first, second, got)
		}
	})
}
