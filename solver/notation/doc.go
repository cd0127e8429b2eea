// Package notation reads boards, goals and moves as people write them, and
// writes them back. The accepted forms are in docs/boards.md.
//
// [Read] works in stages, and each stage's files begin with its name:
//
//  1. clean undoes encodings, markup and emoji, which leaves plain characters.
//  2. tokenise cuts those into numbers, blanks, words and arrows, and keeps the
//     gaps between them.
//  3. find takes each run of numbers and tries it as a grid in a few ways, the
//     most literal first: whole numbers or single digits, each mark as the
//     blank, with empty cells filled, with a size line trimmed. Holding every
//     tile exactly once is a strong check, so a wrong way almost never passes.
//     The gaps give the rows. A run that fails is given a reason.
//  4. choose decides which grids were meant as boards, and goes by the words
//     around them (words.go) to tell the start from the goal.
//  5. validate settles the size and makes the boards.
//
// Whatever a stage has to assume becomes a note, and real doubt an error.
// Lines of plain numbers skip the stages (plain.go).
//
// [ReadAttempt] adds moves (attempt*.go). Writing is in draw.go and path.go.
// To teach the reader a new form, start with a line in testdata.
package notation
