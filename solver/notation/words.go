package notation

import (
	"strings"
	"unicode"
)

// The reader's vocabulary. Each list begins and ends with a space.
const (
	everydayBlankWords = " nothing blank empty space gap hole vacio vacío vazio vide leer vuoto пусто boş kosong "
	blankWords         = everydayBlankWords + "none null nil nan na nullptr undefined 空 空格 空白 口 빈칸 "
	typeSuffixes       = " u l f d n ul ll u8 i8 u16 i16 u32 i32 u64 i64 usize "

	goalWords = " final finale fin finish end ending dest destination desired wanted meta cible cel doel mål cíl" +
		" tujuan akhir đích tiêu alvo destino endzustand endstate finalstate لهدف الهدف هدف लक्ष्य "
	goalStems  = " goal target ziel objeti objectif obiettiv hedef docelow цел конеч финал ціль "
	goalSigns  = " 目标 目標 目的 最终 最終 终止 终点 结束 ゴール 목표 최종 "
	startWords = " from have has given current begin beginning source src solve scramble scrambled shuffled" +
		" départ depart desde von depuis из от awal đầu "
	startStems   = " start init inici iniz origin anfang ausgang начал исход старт почат başlang począt प्रारंभ "
	startSigns   = " 起始 初始 开始 開始 起点 初期 从 スタート 초기 시작 "
	towardsWords = " to into towards toward until want get reach become becomes make solved solution correct g result expected output" +
		" but hasta hacia para vers nach zu naar до в к 到 至 变成 变为 から 에서 "
	boardWords = " board puzzle state grid input tiles position configuration config layout arrangement matrix" +
		" estado état etat zustand tablero состояние "
	fillerWords = " the my our your a an this that is be should of as it s np numpy array new int list vec tuple" +
		" please pls thanks order pattern one el la le es est ist "
	conjunctions = " and or vs versus also y e o et ou und oder и или 和 或 と "
	// Counting words explain a number that stands right beside a board.
	countsBefore = " puzzle case test level problem exercise question example instance no number size day "
	countsAfter  = " move moves step steps puzzle times nodes movimientos movimentos coups züge ходов 步 "
	// After "to", these continue a sentence and do not name a goal.
	verbsAfterTo = " solve be see check me you us do test try play start finish complete win find know work help go "
)

// listed reports whether a list holds a lower-case word.
func listed(list, word string) bool { return word != "" && strings.Contains(list, " "+word+" ") }

// A sense is what a word says about the board that follows it.
type sense uint8

const (
	noSense sense = iota
	filler
	boardNoun // "board": the start, unless something says otherwise
	towards   // "to": the goal, but only directly before it
	startLabel
	goalLabel
)

// senseOf looks at each part of a word such as goalState or start_board.
func senseOf(text string) sense {
	found := noSense
	for _, part := range wordParts(text) {
		hasStem := func(stem string) bool { return strings.HasPrefix(part, stem) }
		hasSign := func(sign string) bool { return strings.Contains(part, sign) }
		switch {
		case listed(goalWords, part) || anyListed(goalStems, hasStem) || anyListed(goalSigns, hasSign):
			return goalLabel
		case listed(startWords, part) || anyListed(startStems, hasStem) || anyListed(startSigns, hasSign):
			found = startLabel
		case listed(towardsWords, part):
			found = max(found, towards)
		case listed(boardWords, part):
			found = max(found, boardNoun)
		case listed(fillerWords, part):
			found = max(found, filler)
		}
	}
	return found
}

func anyListed(list string, matches func(string) bool) bool {
	for entry := range strings.FieldsSeq(list) {
		if matches(entry) {
			return true
		}
	}
	return false
}

func wordParts(text string) []string {
	var spaced strings.Builder
	previous := rune(0)
	for _, r := range text {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !isLetter(r) })
}

// goalNamed returns the goal that text is a name for, or "".
func goalNamed(text string) string {
	name := strings.Map(func(r rune) rune {
		if isAlphanumeric(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
	switch name {
	case "standard", "default", "normal", "classic", "usual", "ordered", "sorted", "blanklast", "zerolast", "0last", "gaplast", "emptylast":
		return standard
	case "blankfirst", "zerofirst", "0first", "gapfirst", "emptyfirst", "spacefirst", "holefirst":
		return blankFirst
	case "snail", "spiral", "snailshell", "espiral", "spirale", "caracol", "escargot", "schnecke", "спираль", "улитка", "螺旋", "蜗牛":
		return snail
	}
	return ""
}
