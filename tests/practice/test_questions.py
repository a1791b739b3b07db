from collections import Counter
from random import Random
from statistics import fmean

import pytest

from benchmarks.practice_checker import Checker, success
from lexserver import paths
from lexserver.practice.confusions import Confusions
from lexserver.practice.explanations import explain
from lexserver.practice.questions import Setter
from lexserver.practice.syllabus import syllabus
from lexserver.tables import read_table
from lexserver.text.japanese import jmdict
from lexserver_indexers.practice_items import listed_kanji, listed_words, plain


def asked(item, kind, confusions=None, times=40):
    setter = Setter(Random(0), confusions or Confusions())
    return [setter.ask_for(item, kind) for _ in range(times)]


def offered(item, kind, **more):
    return Counter(option for question in asked(item, kind, **more) for option in question.options)


@pytest.fixture(scope="module")
def checker():
    return Checker()


@pytest.fixture(scope="module")
def questions():
    random, made = Random(0), []
    for number in range(40):
        setter = Setter(random, None if number % 4 == 0 else Confusions())
        rows = random.sample(syllabus().listed(f"N{number % 5 + 1}"), 50)
        made += filter(None, (setter.ask(syllabus().item(row[0])) for row in rows))
    assert len(made) > 1950
    return made


def test_the_dictionaries_accept_only_the_answer(questions, checker):
    assert [(one.item, fault) for one in questions for fault in checker.faults(one.shown())] == []
    assert all(checker.right(one.shown()) == [one.answer] for one in questions)


def test_no_blind_strategy_beats_chance(questions, checker):
    for name, strategy in checker.strategies().items():
        assert fmean(success(strategy, one.options, one.answer) for one in questions) < 0.2, name


def test_every_wrong_option_can_be_explained(questions):
    for question in questions[::10]:
        for choice in set(range(6)) - {question.answer}:
            reasons = explain(question, choice)["reasons"]
            assert reasons and all(len(reason["text"]) > 8 for reason in reasons)


@pytest.mark.parametrize(
    ("text", "subject", "kind", "also_right"),
    [
        ("行く", "word", "reading", {"ゆく"}),
        ("開く", "word", "reading", {"あく", "ひらく"}),  # two entries, spelt alike
        ("日本", "word", "reading", {"にほん", "にっぽん"}),
        ("生", "kanji", "reading", {"しょう", "なま", "い", "う"}),  # stems too
        ("会う", "word", "form", {"合う", "遭う"}),
        ("早い", "word", "form", {"速い", "疾い"}),
        ("議", "kanji", "form", {"義", "儀", "犠"}),  # its closest look-alikes share its reading
        ("始める", "word", "meaning", {"to begin", "to commence"}),
    ],
)
def test_other_right_answers_are_never_offered(item, text, subject, kind, also_right):
    one = item(text, subject)
    assert not offered(one, kind).keys() & (also_right - {one.reading, one.gloss})


def test_a_compound_is_a_grid_of_two_by_three(item):
    for question in asked(item("学校"), "form"):
        assert sorted(len(set(place)) for place in zip(*question.options, strict=True)) == [2, 3]


def test_okurigana_fits_every_option(item):
    options = offered(item("動く"), "reading")
    assert "はたらく" in options
    assert all(option.endswith("く") for option in options)


def test_wrong_meanings_are_of_like_words_of_the_same_class(item):
    assert "Wednesday" in offered(item("金曜日"), "meaning")
    assert all(option.startswith("to ") for option in offered(item("並ぶ"), "meaning"))


def test_a_mistake_makes_its_option_likelier(item):
    word, confusions = item("日", "kanji"), Confusions()
    rare = offered(word, "form").most_common()[-1][0]
    others = [one for one in word.slots["form"][0].wrong if one != rare][:4]
    confusions.learn("form", ["日"], ["日"], [rare, *others], 0)
    assert offered(word, "form", confusions=confusions)[rare] > max(2 * offered(word, "form")[rare], 25)


def test_a_look_alike_is_shown_beside_the_kanji_with_its_extra_stroke(item):
    question = next(one for one in asked(item("日", "kanji"), "form") if "白" in one.options)
    [reason] = explain(question, question.options.index("白"))["reasons"]
    assert [(side["kanji"], side["differs"]) for side in reason["pair"]] == [("日", []), ("白", [0])]


def test_a_wrong_reading_is_traced_to_its_source(item):
    question = next(one for one in asked(item("外国"), "reading") if "そとこく" in one.options)
    [reason] = explain(question, question.options.index("そとこく"))["reasons"]
    assert "kun reading of 外" in reason["text"]


def test_each_chosen_meaning_is_the_one_asked_for():
    listed = [*listed_words(), *listed_kanji()]
    meanings = {(one.subject, one.text, one.reading * (one.subject == "word")): one.gloss for one in listed}
    for row in read_table(paths.DATA / "practice" / "meanings.tsv"):
        assert plain(meanings.get((row["subject"], row["text"], row["reading"]), "")) == row["meaning"], row


def test_the_lists_verbs_and_alternatives_keep_their_level():
    levels = {word: jmdict.find(word)[0].jlpt for word in ("練習", "散歩", "びっくり", "丸い")}
    assert levels == {"練習": 5, "散歩": 5, "びっくり": 4, "丸い": 5}
