package bot_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"puzzlebot/bot/chat"
)

func mentioning(kind chat.MentionKind, ids ...string) (mentions []chat.Mention) {
	for _, id := range ids {
		mentions = append(mentions, chat.Mention{Kind: kind, ID: id})
	}
	return mentions
}

func TestThePostGoesToTheChannelThatIsMentionedOrPicked(t *testing.T) {
	inBubble(t, func(w *world) {
		general, news, games := &channel{name: "general"}, &channel{name: "news"}, &channel{name: "games"}
		w.announceOn([]*channel{general, news, games})
		admin := w.admin()
		naming := w.admin()
		other := w.person("Bo")
		other.Authority = authority(false, nil)

		naming.Mentions = mentioning(chat.MentionsChannel, "news")
		saved := naming.set("daily 09:00")
		linked := slices.Equal(saved.Channels, []string{"news"})
		w.require(saved, "a link to the channel", strings.Contains(saved.Text, "at 09:00 in #news") && linked)
		time.Sleep(12 * time.Hour)

		toGames := mentioning(chat.MentionsChannel, "games")
		offered := other.send(chat.Request{Text: "settings daily 18:00", Mentions: toGames, Exposed: true})
		w.expect(offered, "An admin can press to make this change", "settings daily #games time 18:00")
		w.expect(other.press(offered, "Apply"), "I changed nothing")
		w.expect(admin.press(offered, "Apply"), "Settings saved", "at 18:00 in #games")
		time.Sleep(12 * time.Hour)

		asked := admin.say("settings daily #news 06:00")
		w.require(asked, "a picker", w.button(asked, "Choose a channel").PicksChannel)
		w.expect(admin.say("settings"), "Settings", "at 18:00 in #games")
		other.Mentions = naming.Mentions
		w.expect(other.press(asked, "Choose a channel"), "I changed nothing")
		w.expect(naming.press(asked, "Choose a channel"), "Settings saved", "at 06:00 in #news")
		time.Sleep(12 * time.Hour)

		w.posted(general)
		w.posted(news, "Sat 09:00", "Sun 06:00")
		w.posted(games, "Sat 18:00")

		naming.Mentions = mentioning(chat.MentionsChannel, "games")
		misspelt := naming.say("settings daily 06:00 Seol")
		w.expect(admin.press(misspelt, "Asia/Seoul"), "Settings saved", "in #games", "Asia/Seoul")
	})
}

func TestAMentionThatCannotBeObeyedChangesNothing(t *testing.T) {
	inBubble(t, func(w *world) {
		w.announceOn([]*channel{{name: "general"}, {name: "news"}, {name: "foreign"}})
		news, friend := mentioning(chat.MentionsChannel, "news"), mentioning(chat.MentionsPerson, "Bo")
		for _, c := range []struct {
			text     string
			mentions []chat.Mention
			cause    string
		}{
			{
				"settings daily 09:00", mentioning(chat.MentionsChannel, "foreign"),
				"can't see that channel in this server",
			},
			{"settings daily 09:00", mentioning(chat.MentionsChannel, "locked"), "can't post in that channel"},
			{"settings daily 09:00", mentioning(chat.MentionsChannel, "news", "general"), "one channel"},
			{"settings daily here", news, "either here or #channel"},
			{"settings daily off", news, "either off or #channel"},
			{"settings language ko", news, "for the whole server"},
			{"settings daily here", friend, "can mention a channel, and only"},
			{"settings daily here", mentioning(chat.MentionsOther, ""), "can mention a channel, and only"},
			{"stats", friend, "so I did nothing"},
			{"forget me", friend, "so I did nothing"},
			{"daily", news, "so I did nothing"},
			{"leaderboard", news, "don't have that leaderboard"},
		} {
			p := w.admin()
			p.Mentions = c.mentions
			reply := p.say(c.text)
			givesCause := strings.Contains(shown(reply), c.cause)
			w.require(reply, "a refusal: "+c.cause, reply.Outcome == chat.Refused && givesCause)
		}
		w.expect(w.admin().say("settings"), "Settings", "at 00:00, once a channel is chosen")
	})
}
