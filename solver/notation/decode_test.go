package notation

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

func encodings() map[string]encoding.Encoding {
	return map[string]encoding.Encoding{
		"UTF-8":             unicode.UTF8,
		"UTF-8 with a mark": unicode.UTF8BOM,
		"LE":                unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"LE with a mark":    unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"BE":                unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"BE with a mark":    unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}
}

func TestDecode(t *testing.T) {
	for name, e := range encodings() {
		for _, text := range []string{"", "1", "0 1\r\n2 3\r\n", "\n1 2", "棋盘：413705826", "┌───────┐\n│ 1 │ 2 │", "────\n1 2", "１２３\n４　５\n", "🟦 1 2"} {
			encoded, _ := e.NewEncoder().String(text)
			if got, err := io.ReadAll(Decode(strings.NewReader(encoded))); err != nil || string(got) != text {
				t.Errorf("%s: %q became %q, %v", name, text, got, err)
			}
		}
	}
}

// tooEager fails the test if it is read, as a pipe would block.
type tooEager struct{ t *testing.T }

func (r tooEager) Read([]byte) (int, error) {
	r.t.Error("waited for more input than was needed")
	return 0, io.EOF
}

func TestDecodeDoesNotWait(t *testing.T) {
	for name, e := range encodings() {
		for _, line := range []string{"\n", "1\n", "123456780\n"} {
			encoded, _ := e.NewEncoder().String(line)
			got := make([]byte, len(line))
			if _, err := io.ReadFull(Decode(io.MultiReader(strings.NewReader(encoded), tooEager{t})), got); err != nil || string(got) != line {
				t.Errorf("%s: %q became %q, %v", name, line, got, err)
			}
		}
	}
}

func TestDecodeKeepsDataAndError(t *testing.T) {
	broken := errors.New("broken")
	got, err := io.ReadAll(Decode(io.MultiReader(strings.NewReader("1"), iotest.ErrReader(broken))))
	if string(got) != "1" || !errors.Is(err, broken) {
		t.Errorf("got %q, %v", got, err)
	}
}
