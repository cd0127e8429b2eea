// Package picture turns an image file into upright pixels of a bounded size,
// and redraws them in other ways.
package picture

import (
	"bytes"
	"errors"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"runtime"
	"time"

	"golang.org/x/image/webp"

	"puzzlebot/solver/phrase"
	"puzzlebot/solver/screenshot/internal/work"
)

const (
	maxMegapixels = 50
	// maxDecoderMB allows 50 megapixels at four bytes each.
	maxDecoderMB = 220
	// maxDecodingTime leaves some time to search. It matters most for WebP, whose decoder cannot be stopped.
	maxDecodingTime = 1800 * time.Millisecond
)

// A format is a kind of image file.
type format struct {
	name    string
	config  func(io.Reader) (image.Config, error)
	decode  func(io.Reader) (image.Image, error)
	inspect func(file []byte) details
	// Decoding takes this many nanoseconds for each pixel and for each byte of the file.
	perPixel, perByte time.Duration
}

// formatOf judges a file by its first bytes.
func formatOf(file []byte) (format, error) {
	has := func(offset int, magic string) bool {
		return len(file) >= offset && bytes.HasPrefix(file[offset:], []byte(magic))
	}
	switch {
	case has(0, "\x89PNG"):
		return format{"PNG", png.DecodeConfig, png.Decode, inspectPNG, 15, 25}, nil
	case has(0, "\xff\xd8\xff"):
		return format{"JPEG", jpeg.DecodeConfig, jpeg.Decode, inspectJPEG, 17, 40}, nil
	case has(0, "GIF8"):
		return format{"GIF", gif.DecodeConfig, gif.Decode, inspectGIF, 15, 25}, nil
	case has(0, "RIFF") && has(8, "WEBP"):
		return format{"WebP", webp.DecodeConfig, webp.Decode, inspectWebP, 40, 100}, nil
	case has(4, "ftyphe"), has(4, "ftypavi"), has(4, "ftypmif1"), has(4, "ftypmsf1"):
		return format{}, phrase.Errorf("I can't open HEIC or AVIF images. Take a screenshot of it, and send that.")
	}
	return format{}, errNoImage
}

var errNoImage = phrase.Errorf("That file is not a PNG, JPEG, GIF or WebP image.")

// IsImage reports whether a file begins as a kind of image that Open can name.
func IsImage(file []byte) bool {
	_, err := formatOf(file)
	return !errors.Is(err, errNoImage)
}

// A File is an image file whose header is sound and within the limits.
type File struct {
	// Animated says that the file may have more frames than the first, which is the one decoded.
	Animated bool

	data         []byte
	pixels       int
	format       format
	orientation  Orientation
	decodingTime time.Duration
	decoderBytes float64
}

// Open checks a file without decoding it. Its error is worded for the user.
func Open(data []byte) (File, error) {
	format, err := formatOf(data)
	if err != nil {
		return File{}, err
	}
	d := format.inspect(data)
	if d.firstFrame != nil {
		data = d.firstFrame
	}
	config, err := format.config(bytes.NewReader(data))
	if err != nil {
		return File{}, format.damaged()
	}
	pixels := float64(config.Width) * float64(config.Height)
	if pixels > maxMegapixels*1e6 {
		return File{}, phrase.Errorf("That image is %d by %d pixels, and the limit is %d megapixels. Send a smaller copy or a screenshot.",
			config.Width, config.Height, maxMegapixels)
	}
	f := File{
		Animated:    d.animated,
		data:        data,
		pixels:      int(pixels),
		format:      format,
		orientation: orientationIn(d.exif),
	}
	// Each further scan of a JPEG may pass over every pixel, even if it takes only a few bytes.
	perPixel := format.perPixel + 3*time.Duration(max(d.scans-1, 0))
	f.decodingTime = time.Duration(f.pixels)*perPixel + time.Duration(len(data))*format.perByte
	const shrinkRow = 4 // shrink converts a row at a time
	f.decoderBytes = pixels*d.bytesPerPixel + float64(config.Width)*(d.bytesPerColumn+shrinkRow)
	if f.decoderBytes > maxDecoderMB*1e6 || f.decodingTime > maxDecodingTime {
		return File{}, phrase.Errorf("That %s is saved in a way that takes too much memory or time to open. Send a smaller copy or a screenshot.", format.name)
	}
	return f, nil
}

// DecodedPixels returns the most pixels in the image that Decode returns.
func (f File) DecodedPixels() int {
	if f.pixels > MaxPixels {
		return min(f.pixels/4, f.pixelLimit()) // each side is at least halved
	}
	return f.pixels
}

// DecodeBytes returns the most memory that Decode holds at once.
func (f File) DecodeBytes() int64 {
	// Beside the decoder's are a copy of the data, and the result before and after it is turned upright.
	return int64(f.decoderBytes) + int64(len(f.data)) + 2*4*int64(f.DecodedPixels())
}

func (f File) isLarge() bool { return f.pixels > 2*MaxPixels }

func (f File) pixelLimit() int {
	if f.isLarge() && f.format.name != "PNG" {
		return MaxPixels / 2 // This is a photo, whose digits are large and whose grain is costly.
	}
	return MaxPixels
}

func (f format) damaged() error {
	return phrase.Errorf("That %s file is damaged or cut short. Send it again, or send a screenshot.", f.name)
}

// Decode returns the image opaque, upright and no larger than the later stages
// can afford. Its error is the budget's, or worded for the user.
func (f File) Decode(budget *work.Budget) (*image.RGBA, error) {
	perByte := f.decodingTime / time.Duration(len(f.data))
	source := &meteredReader{file: bytes.NewReader(f.data), budget: budget, perByte: perByte}
	decoded, err := f.format.decode(source)
	switch {
	case budget.Err() != nil:
		return nil, budget.Err()
	case err != nil || decoded.Bounds().Empty():
		return nil, f.format.damaged()
	}
	if f.isLarge() {
		runtime.GC() // The decoder's working memory can then serve the later stages.
	}
	small := shrink(budget, decoded, f.pixelLimit())
	return f.orientation.Apply(budget, small), budget.Err()
}

// A meteredReader charges a decoder's work to a budget as it reads, which is
// the only way to pause or stop one.
type meteredReader struct {
	file    *bytes.Reader
	budget  *work.Budget
	perByte time.Duration
}

func (r *meteredReader) Read(p []byte) (int, error) {
	most := 1 + int(time.Millisecond/r.perByte)
	n, err := r.file.Read(p[:min(len(p), most)])
	if !r.budget.Spend(n, r.perByte) {
		return 0, r.budget.Err()
	}
	return n, err
}
