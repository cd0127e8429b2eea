package question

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
	"puzzlebot/solver/notation"
	"puzzlebot/solver/phrase"
	"puzzlebot/solver/screenshot"
)

const (
	// MaxText bounds the bytes of a message, with its text files.
	MaxText = 8 << 10
	// maxTextFile has room for that much in UTF-16, with CRLF at every line's end.
	maxTextFile = 4 * MaxText
	// fileTimeout covers waiting for, downloading and reading a message's files.
	fileTimeout = 30 * time.Second
)

// unreadableType matches the labels of files that are not worth a download. Some
// are text inside, but its numbers are not the ones that a person sees.
var unreadableType = regexp.MustCompile(`^(audio|video|font)/|/(pdf|rtf|svg|zip|msword|vnd\.(openxml|oasis|slack))`)

var (
	errUnreadable = phrase.Errorf("I read text files, and PNG, JPEG, GIF and WebP images. Send a screenshot of the board, or type it.")
	errLongText   = phrase.Errorf("That file is over my limit of %d KiB for text. Send just the board.", MaxText>>10)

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
}

// Remain reports whether there is any attachment that is not in Text.
func (f Files) Remain() bool { return len(f.images)+len(f.faults) > 0 }

// OpenFiles downloads those of a message's attachments that may be text.
func (s *Sources) OpenFiles(ctx context.Context, platform string, attachments []chat.Attachment) (files Files) {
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
		data, err := s.download(ctx, platform, a, maxTextFile)
		switch large := errors.Is(err, chat.ErrTooLarge); {
		case large && strings.HasPrefix(a.MediaType, "text/"):
			files.faults = append(files.faults, errLongText)
		case large, screenshot.IsImage(data):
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
func (s *Sources) download(ctx context.Context, platform string, a chat.Attachment, limit int64) ([]byte, error) {
	if a.Size > limit {
		return nil, chat.ErrTooLarge
	}
	data, err := a.Open(ctx, limit)
	if _, worded := errors.AsType[*phrase.Error](err); err == nil || worded || errors.Is(err, chat.ErrTooLarge) {
		return data, err
	}
	if ctx.Err() == nil {
		s.log.Warn("could not download an image", "platform", platform, "error", err)
	}
	return nil, phrase.Errorf("I could not download it. Please send it again.")
}

// decodeText returns a file as it would have been typed.
func decodeText(file []byte) (string, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file[:min(len(file), maxTextFile)])
	if err != nil || !strings.HasPrefix(http.DetectContentType(decoded), "text/") {
		return "", errUnreadable
	}
	switch text := strings.Trim(strings.ReplaceAll(string(decoded), "\r\n", "\n"), "\n"); {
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

// WithFileText joins a message's text and that of its files, in that order unless
// only the files have a board: a goal or moves are read as following theirs.
// Its error, for two goals that differ, is a *FileError.
func (q *Question) WithFileText(ctx context.Context, text string, files Files) (string, error) {
	if text == "" || files.Text == "" {
		return text + files.Text, nil
	}
	asSent := chat.Paragraphs(text, files.Text)
	_, textErr := inTurn(ctx, q, text, readAll)
	if textHasBoard := textErr == nil; textHasBoard {
		return asSent, nil
	}
	inFiles, filesErr := inTurn(ctx, q, files.Text, readAll)
	goalOnly, hasGoal := errors.AsType[*goalOnlyError](textErr)
	switch filesHaveBoard := filesErr == nil; {
	case filesHaveBoard && hasGoal && contradicts(inFiles, goalOnly.Goal):
		return "", &FileError{error: phrase.Errorf("It has one goal, and the message another. Send only the one that you mean.")}
	case filesHaveBoard && !q.beginsWithBoard(ctx, text):
		return chat.Paragraphs(files.Text, strings.TrimSpace(text)), nil
	default:
		return asSent, nil
	}
}

// beginsWithBoard allows for words that lead on to a file, as in "413726058 to".
func (q *Question) beginsWithBoard(ctx context.Context, text string) bool {
	_, err := inTurn(ctx, q, text[:strings.LastIndexAny(text, "0123456789")+1], readAll)
	return err == nil
}

func contradicts(contents notation.Contents, goal notation.Goal) bool {
	return slices.ContainsFunc(contents.Readings, func(r notation.Reading) bool {
		board, err := goal.For(r.Puzzle.Board.Size())
		return r.GoalGiven && (err != nil || board != r.Puzzle.Goal)
	})
}

// readFiles finds the boards in the first image, for a message whose text has none.
func (q *Question) readFiles(ctx context.Context, files Files) (found Found, err error) {
	if len(files.images) == 0 {
		return Found{}, &FileError{error: files.faults[0]}
	}
	found, err = q.readImage(ctx, files.images[0])
	if len(files.images) > 1 {
		found.Notes = append(found.Notes, q.Say("I read only the first image. Send the others one at a time."))
	}
	found.Notes = append(found.Notes, q.faultsOf(files)...)
	return found, err
}

// passedOver names the files that were not read, for a message whose text has the board.
func (q *Question) passedOver() (notes []string) {
	if len(q.Files.images) > 0 {
		notes = append(notes, q.Say("I used the board in the text, and not the attachment."))
	}
	return append(notes, q.faultsOf(q.Files)...)
}

func (q *Question) faultsOf(files Files) (notes []string) {
	for _, fault := range files.faults {
		notes = append(notes, q.Say("I left out a file. %s", q.Sentence(fault)))
	}
	return slices.Compact(notes)
}
