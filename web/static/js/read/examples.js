// The texts that the home page links to. Model-written; the people and places are made up.

export const EXAMPLES = new Map(Object.entries({
  story: {
    title: "The piano",
    text: `Nora grew up in a house with a piano, but she gave it up at fourteen, and for thirty years she hardly thought about it. Then one morning, out of the blue, her brother called. He was moving out of their parents' old place and had to get rid of everything by the end of the month.

“It's up to you,” he said. “Either you pick it up on Saturday, or I give it away.”

From a practical point of view, it made no sense at all. She lived on the third floor, she was short of money, and her living room was already full. She promised to think it over. In fact, she had made up her mind before she put the phone down.

It took four men to get it up the stairs, in heavy rain, and one of them lost his temper on the way. When they had gone, she took a deep breath and sat down. The piano turned out to be badly out of tune. She played the only piece she still knew by heart, and made a mistake in nearly every bar.

All of a sudden there was a knock at the front door. It was the old man from next door, who as a rule kept to himself.

“I'm so sorry,” she said. “Did I wake you up?”

“Not at all,” he said. “As a matter of fact, I used to tune pianos for a living. Do you mind if I take a look?”`,
  },
  news: {
    title: "Town votes to save its last ferry",
    text: `The island's last ferry will stay in service for the time being, after the council backed down in the face of a public outcry.

Officials had planned to phase the service out by the end of the year, pointing out that running costs have gone through the roof. But more than two thousand people took part in a protest last week, and on Tuesday the council called the plan off.

“We did not take older passengers into account, and we got it wrong,” the mayor told a press conference. “From now on, we will pay attention to the people who rely on this boat day in, day out.”

The decision comes at a price. In order to make ends meet, the town will have to cut back on road repairs and put off work on a new swimming pool. A working group has been set up to look into other ways of raising money, and is expected to come up with a proposal as soon as possible.

Local businesses, which play a key role in the campaign, welcomed the news but warned that the ferry is not out of the woods yet. “It's a step in the right direction,” said one shop owner. “In the long run, though, we can't take anything for granted.”`,
  },
  email: {
    title: "Re: Thursday's meeting",
    text: `Hi Sam,

Thanks a lot for getting back to me so quickly, and sorry to keep you waiting. I've been snowed under since I came back from holiday, and I'm still catching up on my email.

I'm afraid something has come up, so I can't make it on Thursday after all. Would you mind putting the meeting off until next week? Off the top of my head, Monday or Tuesday would be best, but feel free to suggest another day.

In the meantime, I've had a look at your draft. On the whole it's in good shape, and I think we're on the same page. Bear in mind that we are running out of time, so we need to make a decision about the budget sooner or later. If the figures don't add up, let me know and we can go over them together.

By the way, could you fill the travel form in and hand it in by Friday? I'll take care of the rest.

I look forward to hearing from you. Keep in touch!

Best wishes,
Alex`,
  },
  japanese: {
    title: "古いピアノ",
    text: `私は子供のころピアノを習っていたが、十四歳でやめてしまった。それから三十年、ピアノのことはほとんど忘れていた。

ある朝、兄から突然電話がかかってきた。両親の家を売ることになったので、今月中に荷物を全部片付けなければならないという。

「ピアノはどうする？　明日までに決めてくれ。」

私の部屋は狭いうえに三階にある。置く場所がないにもかかわらず、手放したら一生後悔するような気がした。運動不足の解消にもなるから一石二鳥だと自分に言い聞かせて、家具を一人で動かした。

土曜日、男の人が四人、汗を流しながら階段を上ってきた。やっと手に入れたピアノの前に座り、恐る恐る鍵盤に触れてみると、耳を疑うほど音が狂っていた。

そのとき、玄関の戸を叩く音がした。隣に住んでいる無口な老人だった。腹を立てているに違いないと思って、私は慌てて頭を下げた。

「申し訳ありません。うるさかったでしょう。」

「いや、とんでもない。実は昔、調律の仕事をしていたんです。よかったら、ちょっと見せてもらえませんか。」`,
  },
}));
