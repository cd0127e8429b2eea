package terminal

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"puzzlebot/adapters/internal/upload"
	"puzzlebot/solver/phrase"
)

// save returns a remark that says where the file went, or why it did not. A reply that replaces
// another takes over its file, so that a walk is one picture to keep open and not thirty.
func (c *Chat) save(file *upload.File, replaces bool) phrase.Phrase {
	var err error
	if replaces && filepath.Ext(c.saved) == filepath.Ext(file.Name) {
		err = os.WriteFile(c.saved, file.Data, 0o666)
	} else {
		c.saved, err = writeNew(filepath.Join(c.settings.ImageDir, filepath.Base(file.Name)), file.Data)
	}
	if err != nil {
		return phrase.New("The file could not be saved: %v", err)
	}
	return phrase.New("Saved %s", c.saved)
}

// writeNew overwrites nothing: it numbers the name until it finds a free one.
func writeNew(wanted string, data []byte) (path string, err error) {
	extension := filepath.Ext(wanted)
	path = wanted
	for n := 2; ; n++ {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) {
			path = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(wanted, extension), n, extension)
			continue
		}
		if err != nil {
			return "", err
		}
		_, err = file.Write(data)
		if err = errors.Join(err, file.Close()); err != nil {
			_ = os.Remove(path) // half a file is of no use, and err says what went wrong
			return "", err
		}
		return path, nil
	}
}
