package terminal

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"puzzlebot/bot"
)

// saveImage returns a line that says where the image went, or why it did not.
func saveImage(dir string, image *bot.Image) string {
	path, err := writeNew(filepath.Join(dir, filepath.Base(image.Name)), image.Data)
	if err != nil {
		return fmt.Sprintf("The image could not be saved: %v", err)
	}
	return "Saved " + path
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
			_ = os.Remove(path) // half an image is of no use, and err says what went wrong
			return "", err
		}
		return path, nil
	}
}
