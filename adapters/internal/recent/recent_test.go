package recent

import (
	"slices"
	"testing"
)

func TestAKeyIsNewUntilAddedAndAgainOnceForgotten(t *testing.T) {
	set := NewSet(2)
	var got []bool
	for _, key := range []string{"a", "a", "b", "a", "c", "b", "a"} {
		got = append(got, set.Add(key))
	}
	if want := []bool{true, false, true, false, true, false, true}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
