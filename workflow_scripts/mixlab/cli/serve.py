"""`mixlab serve`: the predictors on a local page."""

import logging
from pathlib import Path
from typing import Annotated

import typer

from mixlab.cli import mix_options as options


def serve(
    file: Annotated[
        Path | None, typer.Argument(help="A predictor's file. Default: the project's.")
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8050,
    project: options.Project = Path(),
) -> None:
    """Try out mixes on a page that only this machine can open."""
    from werkzeug.serving import make_server

    from mixlab.web.app import HOST, create_app

    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    server = make_server(HOST, port, create_app(project, file), threaded=True)
    typer.echo(f"Serving http://{HOST}:{server.server_port} (Ctrl-C stops it)")
    server.serve_forever()
