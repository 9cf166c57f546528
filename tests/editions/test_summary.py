from clueless.editions.summary import summary
from support.games import rulebook


def prose(edition):
    sections = summary(rulebook(edition).edition)
    return "\n".join(
        line for section in sections for line in (section.heading, *section.paragraphs)
    )


def test_clue_less_is_explained_without_the_mechanisms_that_it_lacks():
    text = prose("clue-less")
    assert "one step" in text
    assert "you may suggest" in text
    assert "Study to Kitchen; Lounge to Conservatory" in text
    assert not any(word in text for word in ("dice", "centre", "Powers", "deck", "face down"))


def test_big_bang_is_explained_in_its_own_words():
    text, edition = prose("big-bang"), rulebook("big-bang").edition
    assert "you must ask" in text
    assert "only from the centre" in text
    assert "4 of the cards lie face down" in text
    assert all(entry.text in text for entry in (*edition.powers, *edition.deck))
    assert all(card.name in text for card in edition.cards)
    assert not any(word in text for word in ("weapon", "suggest"))
