"""A game's table, and a client that asks as its page does."""

from simcore.display.language import Language
from simcore.setup import Setup
from tablesim.agents import make_agent
from tablesim.agents.seating import Seating
from tablesim.games import game_named
from tablesim.play.live_game import LiveGame
from tablesim.play.web.game import ServedGame
from tablesim.play.web.server import app_for

TOKEN = "a-secret"


def table_of(
    path, game, position=None, agents="random", seat=0, hint="search:24", lang="en", **options
):
    opponents = Seating(Setup(game_named(game), options, position), agents)
    return ServedGame(
        LiveGame.begun(opponents, 1, seat, path), make_agent(hint), Language.named(lang)
    )


class Client:
    """`answers` has every answer, without the random version."""

    def __init__(self, table):
        self.table, self.http, self.answers = table, app_for(table, TOKEN).test_client(), []
        self.answers.append(self.http.get(f"/{TOKEN}/").text)
        self._note(self.http.get(f"/{TOKEN}/state"))

    def ask(self, command, **more):
        return self._note(
            self.http.post(f"/{TOKEN}/{command}", json={"version": self.version} | more)
        )

    def _note(self, response):
        answer = response.get_json()
        if "version" in answer:
            self.version, self.state = answer.pop("version"), answer
        self.answers.append((response.status_code, answer))
        return answer

    def move(self, *actions):
        return self.ask("move", actions=actions)

    @property
    def choices(self):
        return {" ".join(each["actions"]): each for each in self.state["question"]["choices"]}


def settle(browser):
    browser.wait_until(lambda: browser.run("return game !== null && !isBusy"))


def click(browser, target):
    browser.click(target)
    settle(browser)
