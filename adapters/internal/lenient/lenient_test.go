package lenient

import "testing"

func TestDecodeKeepsWhatItCan(t *testing.T) {
	type event struct{ ID, Text string }
	for data, want := range map[string]event{
		`{"id":"1","text":"hi"}`: {"1", "hi"},
		`{"id":[1],"text":"hi"}`: {"", "hi"},
		`{"id":"1","text":`:      {},
	} {
		if got := Decode[event]([]byte(data)); got != want {
			t.Errorf("%s gave %+v, want %+v", data, got, want)
		}
	}
}
