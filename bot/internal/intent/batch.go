package intent

import (
	"slices"
	"strconv"
	"strings"
)

// withoutBatch finds how many boards are wanted, as in "x12" or "5 hard scrambles". It returns
// that as "x12", or "" if there is no such number, and the prose with its words as filler.
func (s Prose) withoutBatch() (rest Prose, batch string) {
	for i, t := range s.terms {
		count, isNumber := t.number()
		if !isNumber || s.denies(t) {
			continue
		}
		if used := s.termsOfBatch(i); used != nil {
			s.terms = slices.Clone(s.terms)
			for _, j := range used {
				s.terms[j].name = "filler"
			}
			return s, "x" + strconv.Itoa(count)
		}
	}
	return s, ""
}

// termsOfBatch returns the indexes of a number and of the term that makes it a count of boards, if any does.
func (s Prose) termsOfBatch(number int) []int {
	t := s.terms[number]
	before := strings.TrimSpace(s.text[:s.words[t.first].from])
	switch {
	case strings.HasSuffix(before, "×"), terms().entries[s.words[t.last].text].name == "batch":
		return []int{number}
	case number > 0 && s.words[t.first-1].text == "x":
		return []int{number - 1, number}
	}
	for i := number + 1; i < len(s.terms); i++ {
		switch next := s.terms[i]; {
		case s.words[next.first].text == "x" && termAt(s.terms, i+1).isNumber():
			return nil
		case next.is("batch", "boards", "times"), i == number+1 && s.words[next.first].text == "x":
			return []int{number, i}
		case next.isNumber(), next.is("moves", "unit"), s.words[next.first].startsClause:
			return nil
		}
	}
	return nil
}
