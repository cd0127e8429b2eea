package screenshot

import (
	"context"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goitalic"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"puzzlebot/solver/internal/yield"
	"puzzlebot/solver/phrase"
	"puzzlebot/solver/screenshot/internal/picture"
	"puzzlebot/solver/screenshot/internal/work"
)

const (
	eight   = "8 6 7/2 5 4/3 0 1"
	solved  = "1 2 3/4 5 6/7 8 0"
	fifteen = "1 2 3 4/5 6 0 7/9 10 11 8/13 14 15 12"
)

// A style is a way to draw a board.
type style struct {
	font            []byte
	pitch, fontSize int
	margin          int // of the tray around the tiles
	ink, tile, tray color.Color
}

func plain() style {
	return style{
		font: goregular.TTF, pitch: 32, fontSize: 18, margin: 6,
		ink: color.Black, tile: color.Gray{Y: 220}, tray: color.Gray{Y: 90},
	}
}

func (s style) with(change func(*style)) style {
	change(&s)
	return s
}

// draw writes each word of the rows on a tile, but for 0, and sets the tray on a white page.
func (s style) draw(rows string) *image.RGBA {
	const border = 2
	lines := strings.Split(rows, "/")
	inset := image.Pt(border+s.margin, border+s.margin)
	page := blankPage(image.Pt(len(strings.Fields(lines[0])), len(lines)).Mul(s.pitch).Add(inset.Mul(2)))
	draw.Draw(page, page.Rect.Inset(border), image.NewUniform(s.tray), image.Point{}, draw.Src)
	options := &opentype.FaceOptions{Size: float64(s.fontSize), DPI: 72}
	face := must(opentype.NewFace(must(opentype.Parse(s.font)), options))
	for row, line := range lines {
		for col, word := range strings.Fields(line) {
			if word == "0" {
				continue
			}
			word = strings.NewReplacer("_", " ", "o", "0").Replace(word)
			tile := image.Rect(col*s.pitch, row*s.pitch, (col+1)*s.pitch, (row+1)*s.pitch).Add(inset)
			draw.Draw(page, tile.Inset(1), image.NewUniform(s.tile), image.Point{}, draw.Src)
			pen := font.Drawer{Dst: page, Src: image.NewUniform(s.ink), Face: face}
			width := pen.MeasureString(word).Round()
			pen.Dot = fixed.P(tile.Min.X+(s.pitch-width)/2, tile.Min.Y+(s.pitch+s.fontSize*3/4)/2)
			pen.DrawString(word)
		}
	}
	return page
}

// isoluminant has digits as bright as their tiles.
func isoluminant() style {
	return plain().with(func(s *style) {
		s.ink = color.RGBA{230, 80, 80, 0xff}
		s.tile = color.RGBA{60, 140, 210, 0xff}
	})
}

func TestSureBoards(t *testing.T) {
	dark := plain().with(func(s *style) {
		s.font = goitalic.TTF
		s.ink = color.White
		s.tile = color.Black
	})
	terminal := plain().with(func(s *style) {
		s.font = gomono.TTF
		s.pitch = 48
		s.fontSize = 14
		s.tray = s.tile
	})
	tiny := plain().with(func(s *style) { s.pitch, s.fontSize = 16, 9 })
	for name, test := range map[string]struct {
		img  *image.RGBA
		want []string
	}{
		"plain":             {plain().draw(fifteen), []string{fifteen}},
		"dark":              {dark.draw(eight), []string{eight}},
		"colour alone":      {isoluminant().draw(eight), []string{eight}},
		"tiny":              {tiny.draw(eight), []string{eight}},
		"unsolvable":        {plain().draw("2 1 3/4 5 6/7 8 0"), []string{"2 1 3/4 5 6/7 8 0"}},
		"rectangle":         {plain().draw("4 1 2/5 0 3"), []string{"4 1 2/5 0 3"}},
		"0 in the blank":    {plain().draw("8 6 7/2 5 4/3 o 1"), []string{eight}},
		"mark in the blank": {plain().draw("8 6 7/2 5 4/3 X 1"), []string{eight}},
		"leading zeros":     {terminal.draw("o8 o6 o7/o2 o5 o4/o3 0 o1"), []string{eight}},
		"spaced digits":     {terminal.draw("1 2 3 4/5 6 0 7/9 1_0 1_1 8/1_3 1_4 1_5 1_2"), []string{fifteen}},
		"tilted":            {tilted(plain().draw(eight), 20), []string{eight}},
		"turned right":      {tilted(plain().draw(eight), 90), []string{eight}},
		"upside down":       {tilted(plain().draw(fifteen), 180), []string{fifteen}},
		"turned left":       {tilted(plain().draw(eight), 270), []string{eight}},
		"two":               {sideBySide(plain().draw(eight), plain().draw(solved)), []string{eight, solved}},
		"one in colour":     {sideBySide(isoluminant().draw(eight), plain().draw(solved)), []string{eight, solved}},
	} {
		readings, err := Read(t.Context(), encodePNG(test.img))
		if len(readings) != 1 || !slices.Equal(sureBoards(readings), test.want) {
			t.Errorf("%s: got %v, %v", name, readings, err)
		}
	}
}

func TestLongGuessesSayWhatIsInDoubt(t *testing.T) {
	skipUnlessLong(t)
	four := plain().draw("1 2 3 4/5 6 0 7/9 10 11 8/13 14 15 12")
	threeRows := image.Rect(0, 0, four.Rect.Dx(), four.Rect.Dy()-plain().margin-plain().pitch)
	covered := sideBySide(four, blankPage(image.Pt(1, 1)))
	lastRow := four.Rect.Add(image.Pt(0, threeRows.Dy()+plain().margin-2))
	draw.Draw(covered, lastRow, image.White, image.Point{}, draw.Src)
	for name, test := range map[string]struct {
		img      image.Image
		doubtful []int
		remark   string
	}{
		"hidden tile":   {plain().draw("8 6 7/2 0 4/3 0 1"), []int{4, 7}, "hidden, repeated or hard to read"},
		"repeated tile": {plain().draw("8 6 7/2 8 4/3 0 1"), []int{0, 4}, "hidden, repeated or hard to read"},
		"no blank":      {plain().draw("8 6 7/2 5 4/3 9 1"), []int{7}, "I took the 9 for it"},
		"left out":      {plain().draw("8 6 7/2 9 4/3 0 1"), []int{4}, "I see a 9 but no 5"},
		"cropped row":   {four.SubImage(threeRows), nil, "3x4 board, but it could be part of a larger one"},
		"covered row":   {covered, nil, "3x4 board, but it could be part of a larger one"},
		"in a table":    {plain().draw("8 6 7 43/2 5 4 25/3 0 1 72"), nil, "more numbers around the board"},
	} {
		readings, err := Read(t.Context(), encodePNG(test.img))
		if len(readings) != 1 {
			t.Fatalf("%s: got %v, %v", name, readings, err)
		}
		isRemark := func(p phrase.Phrase) bool { return strings.Contains(p.String(), test.remark) }
		said := slices.ContainsFunc(readings[0].Remarks, isRemark)
		// Whether the blank is in doubt as well is a close call when another cell is.
		unmarked := func(cell int) bool { return !slices.Contains(readings[0].Doubtful, cell) }
		marked := !slices.ContainsFunc(test.doubtful, unmarked)
		if readings[0].Sure || !said || !marked || len(readings[0].Doubtful) > 2*len(test.doubtful) {
			t.Errorf("%s: got %v", name, readings)
		}
	}
}

func TestBoardsThatAbutAreBothRead(t *testing.T) {
	readings, err := Read(t.Context(), encodePNG(plain().draw(eight+"/"+solved)))
	if len(readings) != 1 || readings[0].Board.String() != eight || readings[0].Goal.String() != solved {
		t.Errorf("got %v, %v", readings, err)
	}
}

func TestAnUnreadableSecondBoardIsMentioned(t *testing.T) {
	img := sideBySide(plain().draw(eight), plain().draw("X X X X/X 9 12 3/X 14 2 7/X 15 6 8"))
	readings, err := Read(t.Context(), encodePNG(img))
	oneRemark := len(readings) == 1 && len(readings[0].Remarks) == 1
	if !oneRemark || !strings.Contains(readings[0].Remarks[0].String(), "another board") || readings[0].Sure {
		t.Errorf("got %v, %v", readings, err)
	}
}

func TestRefusals(t *testing.T) {
	const noBoard = "For a picture puzzle, number the pieces"
	for name, test := range map[string]struct {
		file []byte
		want string
	}{
		"one pixel": {encodePNG(blankPage(image.Pt(1, 1))), noBoard},
		"a line":    {encodePNG(blankPage(image.Pt(40_000, 1))), noBoard},
		"letters":   {encodePNG(plain().draw("A C E/F H K/M N 0")), noBoard},
		"2048":      {encodePNG(plain().draw("2 4 8/16 2 0/4 32 2")), noBoard},
		"too large": {make([]byte, MaxBytes+1), "over the limit of 20 MB"},
	} {
		readings, err := Read(t.Context(), test.file)
		if _, worded := errors.AsType[*phrase.Error](err); !worded || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, %v", name, readings, err)
		}
	}
}

func TestReadingYieldsAndStopsWithItsContext(t *testing.T) {
	file := encodePNG(plain().draw(eight))
	total := 0
	must(Read(yield.With(t.Context(), func() { total++ }), file))
	if total < 2 {
		t.Fatalf("yielded %d times", total)
	}
	for last := range total {
		ctx, cancel := context.WithCancel(t.Context())
		turns := 0
		readings, err := Read(yield.With(ctx, func() {
			turns++
			if turns > last {
				cancel()
			}
		}), file)
		cancel()
		if !errors.Is(err, context.Canceled) || turns != last+1 {
			t.Errorf("cancelled at turn %d, it took %d and gave %v, %v", last+1, turns, readings, err)
		}
	}
}

func TestASpentBudgetGivesNoOtherBoard(t *testing.T) {
	file := must(picture.Open(encodePNG(sideBySide(plain().draw(eight), isoluminant().draw(solved)))))
	img := must(file.Decode(ampleBudget(t)))
	ample := ampleBudget(t)
	before := ample.Left()
	want := must(findBoards(ample, file, img)).Boards
	for eighths := range time.Duration(9) {
		found, err := findBoards(work.NewBudget(t.Context(), (before-ample.Left())*eighths/8, 1e9), file, img)
		got := found.Boards
		warned := len(got) == 1 && got[0].Board == want[0].Board && len(got[0].Remarks) == 1
		if !reflect.DeepEqual(got, want) && (eighths == 8 || !warned && !errors.Is(err, work.ErrSpent)) {
			t.Errorf("with %d eighths of the work: got %v, %v", eighths, got, err)
		}
	}
}

// FuzzRead draws its input, so that it reaches the stages after decoding.
func FuzzRead(f *testing.F) {
	f.Add([]byte{1, 2, 3, 0}, uint8(0), uint8(20), uint8(0))
	f.Add([]byte{1, 2, 3, 12}, uint8(0), uint8(0), uint8(70))
	f.Fuzz(func(t *testing.T, numbers []byte, width, pitch, degrees uint8) {
		cols := 2 + int(width)%4
		var rows []string
		for row := range slices.Chunk(numbers[:min(len(numbers), 5*cols)/cols*cols], cols) {
			var words []string
			for _, n := range row {
				words = append(words, strconv.Itoa(int(n)%26))
			}
			rows = append(rows, strings.Join(words, " "))
		}
		drawn := strings.Join(rows, "/")
		// A number too small to read is taken for a mark in the blank.
		img := plain().with(func(s *style) { s.pitch = 24 + int(pitch)%20; s.fontSize = s.pitch / 2 }).draw(drawn)
		readings, _ := Read(t.Context(), encodePNG(tilted(img, float64(degrees))))
		for _, reading := range readings {
			// Part of a larger grid may be a board too.
			if reading.Sure && reading.Board.Size().Cells() == len(rows)*cols && reading.Board.String() != drawn {
				t.Errorf("%s was read as %s", drawn, reading.Board)
			}
		}
	})
}

func noise(size image.Point) *image.RGBA {
	img := blankPage(size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(img.Pix)
	for i := 3; i < len(img.Pix); i += 4 {
		img.Pix[i] = 0xff
	}
	return img
}

func tableOfNumbers(side int) *image.RGBA {
	rng := rand.New(rand.NewPCG(1, 2))
	var table strings.Builder
	for cell := range side * side {
		table.WriteString(strconv.Itoa(rng.IntN(16)) + string(" /"[(cell%side+1)/side]))
	}
	return plain().draw(strings.TrimSuffix(table.String(), "/"))
}

func BenchmarkRead(b *testing.B) {
	large := func(pitch int) style {
		return plain().with(func(s *style) {
			s.pitch = pitch
			s.fontSize = pitch / 2
		})
	}
	for _, test := range []struct {
		name string
		file []byte
	}{
		{"Screenshot", encodePNG(large(200).draw(fifteen))},
		{"12Megapixels", encodeJPEG(large(866).draw(fifteen), 90)},
		{"Noise", encodePNG(noise(image.Pt(1900, 1900)))},
		{"TableOfNumbers", encodePNG(tableOfNumbers(60))},
	} {
		b.Run(test.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, _ = Read(b.Context(), test.file)
			}
		})
	}
}
