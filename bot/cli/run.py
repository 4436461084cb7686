"""`feint run` and `feint demo`."""

import asyncio
import sys
from typing import Annotated

import typer

from engine.errors import BadInput


def run(
    or_demo: Annotated[
        bool, typer.Option("--or-demo", help="Without a token, start the demo instead.")
    ] = False,
) -> None:
    """Connect to Discord and run the bot. Settings come from the environment or .env."""
    from bot.hosting.config import WHERE_TOKENS_ARE, load_config

    config = load_config()
    if config.token is not None:
        from bot.hosting.serving import TokenRejected, serve

        try:
            serve(config, config.token.get_secret_value())
        except TokenRejected:
            raise BadInput(f"Discord rejected DISCORD_TOKEN. {WHERE_TOKENS_ARE}") from None
    elif or_demo:
        print(f"DISCORD_TOKEN is not set, so this is the demo. To go live: {WHERE_TOKENS_ARE}\n")
        demo(auto=not sys.stdin.isatty())
    else:
        raise BadInput(
            f"DISCORD_TOKEN is not set. {WHERE_TOKENS_ARE} To try Feint without one: feint demo"
        )


def demo(
    auto: Annotated[
        bool, typer.Option("--auto", help="Play a whole conflict and print the channel.")
    ] = False,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
) -> None:
    """Run the real bot on a simulated Discord, with no token. It opens on the tutorial."""
    try:
        from bot.demo import show
    except ModuleNotFoundError as error:
        raise BadInput(
            f"The demo needs {error.name}. Install Feint with its demo extra, as the README shows."
        ) from None
    try:
        asyncio.run(show.play_by_itself() if auto else show.in_browser(browser))
    except KeyboardInterrupt:
        print("The demo is over.")
