package screenshot

import (
	"encoding/csv"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/cmplx"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"puzzlebot/solver/screenshot/internal/lattice"
	"puzzlebot/solver/screenshot/internal/picture"
	"puzzlebot/solver/sharedtest"
)

var imageFolder = flag.String("images", "",
	"a `folder` of images, with a labels.tsv that gives each one's name and its boards: none, or 1 2/3 0;1 2/0 3")

// A labelled is an image file and the boards in it, in reading order.
type labelled struct {
	name   string
	file   []byte
	boards []string
}

func labelledImages(tb testing.TB) (images []labelled) {
	tb.Helper()
	folder := *imageFolder
	if folder == "" {
		folder = sharedtest.Path(tb, "data/screenshots")
	}
	for _, row := range readLabels(tb, folder) {
		l := labelled{name: row["file"], file: must(os.ReadFile(filepath.Join(folder, row["file"])))}
		if row["board"] != "none" {
			l.boards = strings.Split(row["board"], ";")
		}
		images = append(images, l)
	}
	return images
}

// readLabels returns the rows of a folder's labels.tsv, by the names of the columns.
func readLabels(tb testing.TB, folder string) (rows []map[string]string) {
	tb.Helper()
	labels, err := os.Open(filepath.Join(folder, "labels.tsv"))
	if err != nil {
		tb.Fatal(err)
	}
	defer labels.Close()
	table := csv.NewReader(labels)
	table.Comma = '\t'
	lines := must(table.ReadAll())
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, name := range lines[0] {
			row[name] = line[i]
		}
		rows = append(rows, row)
	}
	return rows
}

// A tally counts how images fared.
type tally struct{ right, asked, refused, wrong int }

// add reads an image. To be sure of a board that is not there, or of just one of several, is wrong.
func (t *tally) add(tb testing.TB, l labelled) {
	tb.Helper()
	readings, err := Read(tb.Context(), l.file)
	sure := sureBoards(readings)
	unlabelled := slices.ContainsFunc(sure, func(board string) bool { return !slices.Contains(l.boards, board) })
	switch {
	case err != nil:
		t.refused++
	case unlabelled || len(readings) == 1 && len(sure) == 1 && len(l.boards) > 1:
		t.wrong++
		tb.Errorf("%s: sure of %q, want %q", l.name, sure, l.boards)
	case !slices.ContainsFunc(readings, func(r Reading) bool { return !r.Sure }) && len(sure) == len(l.boards):
		t.right++
		return
	default:
		t.asked++
	}
	if testing.Verbose() && l.boards != nil {
		tb.Logf("%s: %v %v", l.name, readings, err)
	}
}

func (t *tally) report(b *testing.B) {
	b.Helper()
	counts := map[string]int{"right": t.right, "asked": t.asked, "refused": t.refused, "wrong": t.wrong}
	for unit, count := range counts {
		b.ReportMetric(float64(count)/float64(b.N), unit)
	}
}

func TestLongLabelledImages(t *testing.T) {
	skipUnlessLong(t)
	var score tally
	boards := 0
	for _, l := range labelledImages(t) {
		score.add(t, l)
		boards += min(len(l.boards), 1)
	}
	if 100*score.right < 95*boards {
		t.Errorf("%+v, of %d images with boards", score, boards)
	}
}

func BenchmarkLabelledImages(b *testing.B) {
	images := labelledImages(b)
	var score tally
	var times []time.Duration
	for b.Loop() {
		for _, l := range images {
			start := time.Now()
			score.add(b, l)
			times = append(times, time.Since(start))
		}
	}
	score.report(b)
	slices.Sort(times)
	for unit, percent := range map[string]int{"median-ms": 50, "p95-ms": 95, "max-ms": 100} {
		b.ReportMetric(float64(times[(len(times)-1)*percent/100].Milliseconds()), unit)
	}
}

// An original is an image that was read for sure, to make altered copies of.
type original struct {
	labelled
	img   *image.RGBA
	board *candidate
}

func originals(b *testing.B) (all []original) {
	b.Helper()
	for _, l := range labelledImages(b) {
		if len(l.boards) == 1 {
			img := must(must(picture.Open(l.file)).Decode(ampleBudget(b)))
			if boards := searchImage(ampleBudget(b), img).boards; len(boards) == 1 && boards[0].sure() {
				all = append(all, original{l, img.RGBA(), boards[0]})
			}
		}
	}
	return all
}

// cell returns the pixels of a cell, taking the board to be face on.
func (o original) cell(cell int) image.Rectangle {
	size, corners := o.board.size, o.board.corners
	across := (corners[1] - corners[0]) / complex(float64(size.Cols)-0.6, 0)
	down := (corners[3] - corners[0]) / complex(float64(size.Rows)-0.6, 0)
	centre := corners[0] + across*complex(float64(cell%size.Cols)+0.2, 0) + down*complex(float64(cell/size.Cols)+0.2, 0)
	half := complex(cmplx.Abs(across), cmplx.Abs(down)) / 2
	round := func(p lattice.Point) image.Point { return image.Pt(int(math.Round(real(p))), int(math.Round(imag(p)))) }
	return image.Rectangle{round(centre - half), round(centre + half)}
}

// tileCell returns the cell of a tile, which differs from image to image.
func (o original) tileCell(offset int) image.Rectangle {
	return o.cell(slices.Index(o.board.tiles, 1+(len(o.file)+offset)%(len(o.board.tiles)-1)))
}

func (o original) covered(area image.Rectangle, with image.Image, from image.Point) []byte {
	copied := image.NewRGBA(o.img.Rect)
	copy(copied.Pix, o.img.Pix)
	draw.Draw(copied, area, with, from, draw.Src)
	return encodePNG(copied)
}

func BenchmarkAlteredImages(b *testing.B) {
	all := originals(b)
	whole := func(o original, file []byte) labelled { return labelled{o.name, file, o.boards} }
	spoilt := func(o original, file []byte) labelled { return labelled{o.name, file, nil} }
	for _, alteration := range []struct {
		name  string
		alter func(o, next original) labelled
	}{
		{"JPEG25", func(o, _ original) labelled { return whole(o, encodeJPEG(o.img, 25)) }},
		{"400px", func(o, _ original) labelled { return whole(o, encodePNG(fitted(o.img, 400))) }},
		{"Tilt20", func(o, _ original) labelled {
			return whole(o, encodePNG(tilted(o.img, float64(20-len(o.file)%2*40))))
		}},
		{"Turned", func(o, _ original) labelled {
			return whole(o, encodePNG(tilted(o.img, float64(90+len(o.file)%3*90))))
		}},
		{"HiddenTile", func(o, _ original) labelled {
			area := o.tileCell(0)
			tileColour := o.img.At(area.Min.X+area.Dx()/6, area.Min.Y+area.Dy()/6)
			return spoilt(o, o.covered(area, image.NewUniform(tileColour), image.Point{}))
		}},
		{"RepeatedTile", func(o, _ original) labelled {
			return spoilt(o, o.covered(o.tileCell(0), o.img, o.tileCell(3).Min))
		}},
		{"CroppedRow", func(o, _ original) labelled {
			lastRow := o.cell(len(o.board.tiles) - 1)
			return spoilt(o, encodePNG(o.img.SubImage(image.Rect(0, 0, o.img.Rect.Dx(), lastRow.Min.Y))))
		}},
		{"CoveredRow", func(o, _ original) labelled {
			area := image.Rectangle{image.Pt(0, o.cell(len(o.board.tiles)-1).Min.Y), o.img.Rect.Max}
			return spoilt(o, o.covered(area, image.NewUniform(color.White), image.Point{}))
		}},
		{"TwoBoards", func(o, next original) labelled {
			pair := sideBySide(fitted(o.img, 1000), fitted(next.img, 1000))
			return labelled{fmt.Sprint(o.name, "+", next.name), encodePNG(pair), slices.Concat(o.boards, next.boards)}
		}},
	} {
		b.Run(alteration.name, func(b *testing.B) {
			var score tally
			for b.Loop() {
				for i, o := range all {
					score.add(b, alteration.alter(o, all[(i+7)%len(all)]))
				}
			}
			score.report(b)
		})
	}
}
