package moves

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"puzzlebot/solver"
)

// Each row names up, down, left and right, in the order of solver.Direction.
// A word in two rows belongs to the first.
const directionWords = `
up down left right
north south west east
top bottom left right
upwards downwards leftwards rightwards
↑ ↓ ← →
위 아래 왼쪽 오른쪽
위쪽 아래쪽 왼 오른
상 하 좌 우
上 下 左 右
arriba abajo izquierda derecha
cima baixo esquerda direita
acima abaixo esquerda direita
haut bas gauche droite
oben unten links rechts
hoch runter links rechts
su giù sinistra destra
su giu sinistra destra
sopra sotto sinistra destra
вверх вниз влево вправо
верх низ лево право
наверх вниз налево направо
góra dół lewo prawo
yukarı aşağı sol sağ
atas bawah kiri kanan
lên xuống trái phải`

// An alphabet has a letter or a word for each solver.Direction.
type alphabet [4]string

func english() *alphabet { return &alphabet{"u", "d", "l", "r"} }

// otherAlphabets are the compass, a keyboard, French, Portuguese and
// arrowheads. They clash, so a text is read with one at a time.
func otherAlphabets() []*alphabet {
	return []*alphabet{
		{"n", "s", "w", "e"}, {"w", "s", "a", "d"}, {"h", "b", "g", "d"}, {"c", "b", "e", "d"}, {"^", "v", "<", ">"},
	}
}

// spells reports whether a word has only these letters.
func (a *alphabet) spells(word string) bool {
	isOther := func(r rune) bool { return !slices.Contains(a[:], string(unicode.ToLower(r))) }
	return !strings.ContainsFunc(word, isOther)
}

// The other words that may stand among moves.
const (
	fillerWords = `move moved moving slide slid shift push click press tap swap go solution path answer
		my is the then and to of with into from goal
		letters numbers directions direction dir actions action operator please i it got says spoiler
		mover movimiento movimento mueve para hacia la vers nach ke
		이동 경로 풀이 정답 스포일러 로 으로 을 를 번 向 往 移 动 へ に 動`
	countWords = `moves steps step cost length depth count stm
		movimientos movimentos pasos paso passos passo coups züge schritte
		ходов хода ход шагов шаг 수 회 단계 횟수 步 手`
	tileWords       = `tile tiles piece ficha peça 타일`
	blankWords      = `blank empty space gap hole zero 빈칸 공백 空格`
	unsolvableWords = `unsolvable impossible 불가능`
)

// These words matter only in their place, and are otherwise unknown or fillers.
var (
	omissionWord    = regexp.MustCompile(`(?i)^(?:snip(?:ped)?|omit(?:ted)?|truncated|elided|skipp(?:ed|ing)|etc|omitidos?)$|중략|생략|省略|中略|^略$`)
	headingWord     = regexp.MustCompile(`(?i)^(?:solution|path|answer|attempt|[bd]fs|iddfs|ids|ida|ucs|astar|greedy|풀이|경로|정답)$`)
	alternativeWord = regexp.MustCompile(`(?i)^(?:or|vs|versus|also|또는|아니면)$`)
	stepWord        = regexp.MustCompile(`(?i)^(?:step|move|pass?o|schritt|шаг|ход|단계)$`)
)

// longestWord bounds the bytes in a word of the vocabulary.
const longestWord = 16

// vocabulary gives each known word, in lower case, its kind and any direction.
var vocabulary = sync.OnceValue(func() map[string]token {
	known := map[string]token{}
	for k, words := range map[kind]string{
		filler:     fillerWords,
		countWord:  countWords,
		tileWord:   tileWords,
		blankWord:  blankWords,
		unsolvable: unsolvableWords,
	} {
		for word := range strings.FieldsSeq(words) {
			known[word] = token{kind: k}
		}
	}
	for row := range strings.Lines(strings.TrimSpace(directionWords)) {
		names := alphabet(strings.Fields(row))
		for d, name := range names {
			if _, taken := known[name]; !taken {
				known[name] = token{kind: direction, direction: solver.Direction(d), names: &names}
			}
		}
	}
	return known
})

// appendWord reads a word as letters of the alphabet, or as known words that are
// run together, such as "moveRight" or "왼쪽으로". Anything else is one unknown word.
func (ts tokens) appendWord(word string, letters *alphabet) tokens {
	known := vocabulary()
	lower := strings.ToLower(word)
	if len(lower) != len(word) {
		return append(ts, token{kind: unknown, text: word})
	}
	if known[lower].kind == none && letters.spells(lower) {
		for i := range len(word) {
			d := solver.Direction(slices.Index(letters[:], lower[i:i+1]))
			ts = append(ts, token{kind: direction, text: word[i : i+1], direction: d, names: letters})
		}
		return ts
	}
	// ends[at] is where a known word from at ends, such that known words cover the rest.
	ends := make([]int, len(word)+1)
	ends[len(word)] = len(word)
	for at := len(word) - 1; at >= 0; at-- {
		for end := min(len(word), at+longestWord); end > at && ends[at] == 0; end-- {
			if ends[end] > 0 && known[lower[at:end]].kind != none {
				ends[at] = end
			}
		}
	}
	if ends[0] == 0 {
		return append(ts, token{kind: unknown, text: word})
	}
	for at := 0; at < len(word); at = ends[at] {
		part := known[lower[at:ends[at]]]
		part.text = word[at:ends[at]]
		ts = append(ts, part)
	}
	return ts
}

// spell writes a direction in the words and the case of the sample t.
func (t token) spell(d solver.Direction) string {
	name := t.names[d]
	switch t.text {
	case strings.ToLower(t.text):
		return name
	case strings.ToUpper(t.text):
		return strings.ToUpper(name)
	default:
		_, first := utf8.DecodeRuneInString(name)
		return strings.ToUpper(name[:first]) + name[first:]
	}
}
