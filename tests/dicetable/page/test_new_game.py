"""The sheet for a new game."""

import pytest
from playwright.sync_api import expect

from dicerules import GAMES
from dicetable.core.events import Join, Leave, Origin, Played, Skill


def test_players_colours_and_house_rules_are_remembered_and_shown_on_the_cards(serve, phone_at):
    table = serve()
    phone = phone_at(table)
    phone["#seats input"].first.fill("Åse")
    phone.tap("#seats .token")
    phone.tap("#house-rules summary")
    expect(phone["#games small"]).to_have_count(0)
    phone["[name=both_dice]"].check()
    phone["[name=hours]"].select_option("6")
    chosen = "Each die may hit a number · Play up to: 6"
    expect(phone["#games small"]).to_have_text([chosen])
    phone.tap("[data-game=rundt-klokka]")
    first = table.state.position.start
    assert (first.colours, first.game.both_dice, first.game.hours) == ((2, 1), True, 6)

    table.throw(1, 1)
    other = phone_at(table)
    other.tap("#open-new")
    other.shows("[data-game=rundt-klokka]", chosen)
    expect(other["#game-is-on"]).to_be_visible()
    other.tap("[data-game=rundt-klokka]")
    assert (table.state.position.start, table.moves) == (first, [])


@pytest.mark.parametrize("name", GAMES)
def test_a_lone_player_is_offered_the_table_in_every_game(serve, phone_at, name):
    table = serve()
    phone = phone_at(table)
    phone.tap("#seats li:last-child button:last-child")
    phone.tap(f"#games li:has([data-game={name}]) button:has-text('against the table')")
    start = table.state.position.start
    assert (start.game.name, start.game.players) == (name, ("Player 1", "Table"))
    assert start.skills == (None, Skill.EASY)


def test_enter_moves_on_from_name_to_name_to_the_game_and_tokens_follow_the_names(serve, phone_at):
    table = serve()
    phone = phone_at(table)
    tokens = phone["#seats .token"]
    expect(tokens).to_have_text(["1", "2"])
    phone["#seats input"].first.focus()
    phone.page.keyboard.type("åse\nÅ")
    expect(tokens).to_have_text(["1", "2"])
    phone.press("Backspace", "B", "o")
    expect(tokens).to_have_text(["Å", "B"])
    expect(tokens.last).to_have_attribute("aria-label", "Bo is blue. Change colour")
    phone.press("Enter")
    assert not table.state.has_game
    phone.press("Enter")
    assert table.state.game.players == ("åse", "Bo")


def test_one_tap_on_the_card_starts_the_game_after_a_number_was_typed(serve, phone_at):
    table = serve()
    phone = phone_at(table)
    phone.tap("#house-rules summary")
    phone["[name=rounds]"].select_text()
    phone.press("2")
    phone.tap("[data-game=shut-the-box]")
    assert table.state.game.rules["rounds"] == 2


def test_it_offers_those_who_are_there_after_a_join_and_a_leave(serve, phone_at):
    table = serve()
    phone = phone_at(table)
    phone["#seats input"].first.fill("Ada")
    phone["#seats input"].last.fill("Bo")
    phone.tap("[data-game=femti]")
    for move in (Join("Cy"), Leave("Ada")):
        table.send(Played(move, Origin.TYPED))
    phone.tap("#open-new")
    phone.tap("[data-game=shut-the-box]")
    assert (table.state.game.players, table.state.position.start.colours) == (("Bo", "Cy"), (1, 2))
