package resolve

import (
	"context"
	"errors"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/question"
	"puzzlebot/solver/phrase"
	"puzzlebot/solver/screenshot"
)

const (
	// MaxText bounds the bytes of a message, with its text files.
	MaxText = 8 << 10
	// maxTextFile has room for that much in UTF-16, with CRLF at every line's end.
	maxTextFile = 4 * MaxText
	// mostImages are read of one message: a picture puzzle and its solved picture.
	mostImages = 2
	// fileTimeout covers waiting for, downloading and reading a message's files.
	fileTimeout = 30 * time.Second
)

// unreadableType matches the labels of files that are not worth a download. Some
// are text inside, but its numbers are not the ones that a person sees.
var unreadableType = regexp.MustCompile(`^(audio|video|font)/|/(pdf|rtf|svg|zip|msword|vnd\.(openxml|oasis|slack))`)

var (
	errUnreadable = phrase.Errorf("I read text files, and PNG, JPEG, GIF and WebP images. Send a screenshot of the board, or type it.")
	errLongText   = phrase.Errorf("That file is over my limit of %d KiB for text. Send just the board.", MaxText>>10)
	errLargeImage = phrase.Errorf(
		"That file is over my limit of %d MB. Send a smaller screenshot.", screenshot.MaxBytes>>20)

	errNoBoardInFile error = &FileError{error: phrase.Errorf("I found no board in it.")}
)

// A FileError says, in words for the asker, why an attachment gave no board.
type FileError struct {
	error
	IsImage bool
}

func (e *FileError) Unwrap() error { return e.error }

// Files are a message's attachments, sorted by what can be done with them.
type Files struct {
	// Text is that of all the text files.
	Text string
	// images wait to be downloaded until one is needed.
	images []chat.Attachment
	// faults say why each of the others cannot be read.
	faults []error
	// areEarlier says that they came with another message than the question.
	areEarlier bool
}

// OpenFiles downloads those of a message's attachments that may be text.
func (r *Resolver) OpenFiles(ctx context.Context, platform string, attachments []chat.Attachment) (files Files) {
	if len(attachments) == 0 {
		return Files{}
	}
	ctx, cancel := context.WithTimeout(ctx, fileTimeout)
	defer cancel()
	var unlabelled []chat.Attachment // they may be images
	for _, a := range attachments {
		if unreadableType.MatchString(a.MediaType) {
			files.faults = append(files.faults, errUnreadable)
			continue
		}
		if isImageType(a.MediaType) {
			files.images = append(files.images, a)
			continue
		}
		data, err := r.download(ctx, platform, a, maxTextFile)
		large := errors.Is(err, chat.ErrTooLarge)
		switch {
		case large && strings.HasPrefix(a.MediaType, "text/"):
			files.faults = append(files.faults, errLongText)
		case large:
			unlabelled = append(unlabelled, a)
		case screenshot.IsImage(data):
			if len(unlabelled) < mostImages { // No later one is read.
				a.Open = func(context.Context, int64) ([]byte, error) { return data, nil }
			}
			unlabelled = append(unlabelled, a)
		case err != nil:
			files.faults = append(files.faults, err)
		default:
			files.addText(data)
		}
	}
	files.images = slices.Concat(files.images, unlabelled)
	return files
}

func isImageType(mediaType string) bool { return strings.HasPrefix(mediaType, "image/") }

func (f *Files) addText(data []byte) {
	if text, err := decodeText(data); err != nil {
		f.faults = append(f.faults, err)
	} else {
		f.Text = chat.Paragraphs(f.Text, text)
	}
}

// download fails with chat.ErrTooLarge, or with words for the asker.
func (r *Resolver) download(ctx context.Context, platform string, a chat.Attachment, limit int64) ([]byte, error) {
	if a.Size > limit {
		return nil, chat.ErrTooLarge
	}
	data, err := a.Open(ctx, limit)
	if err == nil || isWorded(err) || errors.Is(err, chat.ErrTooLarge) {
		return data, err
	}
	if ctx.Err() == nil {
		r.Log.Warn("could not download an image", "platform", platform, "error", err)
	}
	return nil, phrase.Errorf("I could not download it. Please send it again.")
}

// decodeText returns a file as it would have been typed.
func decodeText(file []byte) (string, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file[:min(len(file), maxTextFile)])
	if err != nil || !strings.HasPrefix(http.DetectContentType(decoded), "text/") {
		return "", errUnreadable
	}
	text := strings.ReplaceAll(string(decoded), "\r\n", "\n")
	text = strings.Trim(text, "\n")
	switch {
	case len(file) > maxTextFile, len(text) > MaxText:
		return "", errLongText
	case !utf8.ValidString(text):
		return "", phrase.Errorf("That file is not in UTF-8. Save it as UTF-8, or paste its text.")
	case strings.TrimSpace(text) == "":
		return "", phrase.Errorf("That file is empty.")
	default:
		return text, nil
	}
}

// passedOver names the files that were not read, for a message whose text has the board.
func (f Files) passedOver(q *question.Question) (notes []string) {
	if len(f.images) > 0 {
		notes = append(notes, q.Say("I used the board in the text, and not the attachment."))
	}
	return append(notes, f.leftOut(q)...)
}

func (f Files) leftOut(q *question.Question) (notes []string) {
	for _, fault := range f.faults {
		notes = append(notes, q.Say("I left out a file. %s", q.Sentence(fault)))
	}
	return slices.Compact(notes)
}

func isWorded(err error) bool {
	_, worded := errors.AsType[*phrase.Error](err)
	return worded
}
