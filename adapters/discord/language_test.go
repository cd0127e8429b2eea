package discord

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"

	"puzzlebot/adapters/internal/fakediscord"
	"puzzlebot/bot"
	"puzzlebot/bot/chat"
	"puzzlebot/solver/phrase"
)

func TestEveryDescriptionIsLocalisedForEachLocaleOfALanguage(t *testing.T) {
	inSpanish := func(locale string, p phrase.Phrase) string {
		if strings.HasPrefix(locale, "es") {
			return "¿" + p.String()
		}
		return p.String()
	}
	check := func(english string, got map[discordgo.Locale]string) {
		t.Helper()
		expected := map[discordgo.Locale]string{
			discordgo.SpanishES:    "¿" + english,
			discordgo.SpanishLATAM: "¿" + english,
		}
		want(t, english, fmt.Sprintf("%#v", got), fmt.Sprintf("%#v", expected))
	}
	for _, command := range commands(inSpanish) {
		if command.Type == discordgo.MessageApplicationCommand {
			check(command.Name, *command.NameLocalizations)
			continue
		}
		check(command.Description, *command.DescriptionLocalizations)
		for _, option := range command.Options {
			check(option.Description, option.DescriptionLocalizations)
			for _, choice := range option.Choices {
				check(choice.Name, choice.NameLocalizations)
			}
		}
	}
}

func TestAKoreanPeriodStillSendsItsEnglishValue(t *testing.T) {
	all := commands(bot.Translate)
	i := slices.IndexFunc(all, func(c discordgo.ApplicationCommand) bool { return c.Name == "puzzle-leaderboard" })
	var got []string
	for _, choice := range all[i].Options[0].Choices {
		got = append(got, fmt.Sprint(choice.NameLocalizations[discordgo.Korean], "=", choice.Value))
	}
	want(t, "periods", strings.Join(got, ", "), "오늘=today, 어제=yesterday, 이번 주=week, 지난주=last week, "+
		"월간=month, 지난달=last month, 전체=all, 최소 이동 대회=fmc, 최소 이동 대회 어제=fmc yesterday")
}

// The fake checks that each translation fits.
func TestCommandsFormsAndRemarksAreInEachLanguage(t *testing.T) {
	for _, language := range bot.Languages() {
		t.Run(language, func(t *testing.T) {
			r := newFixture(t).always(pictured("Here", 10))
			r.language = func(request chat.Request) string {
				if request.Text == "in my language" {
					return language
				}
				return request.Locale
			}
			command, err := r.start().AwaitCommand(r.ctx, mainCommand)
			r.check(err)
			want(t, "description", cmp.Or(command.Descriptions[discordgo.Locale(language)], command.Description),
				bot.Translate(language, phrase.New("Find the fewest moves for a sliding puzzle")))

			speaker := ann()
			speaker.Locale = language
			title := bot.Translate(language, phrase.New("Solve a puzzle"))
			r.wantAnswer(r.begun(r.Invoke(r.ctx, speaker, formCommand, nil)), title)

			r.Deny(ann().Channel, fakediscord.AttachFiles)
			remark := phrase.New("No picture: %v", phrase.New("I lack the Attach Files permission here."))
			r.wantAnswer(r.mention(ann(), "in my language"), "Here\n"+bot.Translate(language, remark))
		})
	}
}
