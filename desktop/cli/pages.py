"""Commands that bring pages in and read them."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from core.records.source import RightsStatus
from core.text import counted
from desktop.cli.common import AsJson, mark_sample, opened, print_json, print_table, warn, workspace_root
from desktop.cli.review import Checker
from ledger.errors import Refusal

if TYPE_CHECKING:
    from ledger.recommendations.pages.sitemaps import Found, Search

_MOST_UNSEEN = 500


def allow(
    context: typer.Context,
    urls: Annotated[list[str], typer.Argument(metavar="URL...", help="A site, or a path within one.")],
    source: Annotated[str, typer.Option(metavar="ID", help="Its entry in the rights register.")],
    rights: Annotated[RightsStatus, typer.Option(case_sensitive=False, help="The status of a new source.")],
    subdomains: Annotated[bool, typer.Option("--subdomains", help="Allow the host's subdomains too.")] = False,
    private_network: Annotated[
        bool, typer.Option("--private-network", help="Let the name resolve to a private address.")
    ] = False,
) -> None:
    """Add sites to the allowlist, and their source if it is new."""
    from ledger.workspace import sites

    root = workspace_root(context)
    sites.allow_all(root, [sites.Allowance(url, source, rights, subdomains, private_network) for url in urls])
    stored = sites.read_permissions(root).sources[source.strip()]
    warn(f"Listed {counted(len(urls), 'site')} under the source {stored.id} ({stored.status}).")
    if stored.status != rights:
        warn(f"That source was already registered, and stays {stored.status}. Change it on the Sources screen.")
        raise typer.Exit(1)


def add(
    context: typer.Context,
    urls: Annotated[list[str] | None, typer.Argument(metavar="[URL]...")] = None,
    saved: Annotated[Path | None, typer.Option(metavar="FILE", help="A saved page, PDF or transcript.")] = None,
    url: Annotated[str | None, typer.Option("--url", metavar="URL", help="Where the saved page came from.")] = None,
    list_file: Annotated[
        Path | None, typer.Option("--list", metavar="FILE", help="One URL a line, or a CSV with columns url and file.")
    ] = None,
    feed: Annotated[str | None, typer.Option(metavar="URL", help="Follow this RSS or Atom feed.")] = None,
    sitemap: Annotated[
        str | None, typer.Option(metavar="URL", help="Add the buying advice that this sitemap lists, and follow it.")
    ] = None,
    words: Annotated[str, typer.Option(metavar="TEXT", help="Of the sitemap, only URLs with all these words.")] = "",
    since: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], metavar="DAY", help="Only those changed since this day.")
    ] = None,
    any_page: Annotated[bool, typer.Option("--any-page", help="Also those that do not look like advice.")] = False,
    preview: Annotated[bool, typer.Option("--preview", help="Print those URLs, and add nothing.")] = False,
) -> None:
    """Fetch pages, or take copies saved from a browser."""
    if (saved is None) != (url is None):
        raise typer.BadParameter("--saved and --url go together.")
    if not (urls or saved or list_file or feed or sitemap):
        raise typer.BadParameter("Give URLs, --saved FILE --url URL, --list FILE, --feed URL or --sitemap URL.")
    if (words or since or any_page or preview) and not sitemap:
        raise typer.BadParameter("--words, --since, --any-page and --preview go with --sitemap.")
    if preview and (urls or saved or list_file or feed):
        raise typer.BadParameter("--preview adds nothing, so give it the sitemap alone.")
    from desktop.cli.working import fetch_with_feeds, report_problems
    from ledger.recommendations.pages.add import add_pages
    from ledger.recommendations.pages.feeds import follow_feed, follow_sitemap
    from ledger.recommendations.pages.lists import PageList, Wanted, read_list
    from ledger.recommendations.pages.sitemaps import Search, look_at_sitemap

    listed = read_list(list_file) if list_file else PageList()
    wanted = [*map(Wanted, urls or []), *([Wanted(url, saved)] if url else []), *listed.pages]
    search = Search(words, since.date().isoformat() if since else "", advice_only=not any_page)
    if sitemap:
        found = look_at_sitemap(workspace_root(context), sitemap, search.since)
        chosen = search.among(found.pages)
        summary = _sitemap_summary(found, search)
        if preview:
            print("".join(f"{page.url}\n" for page in chosen), end="")
            _close(summary, found.problems, True)
            return
        warn(summary)
        if len(chosen) > _MOST_UNSEEN:
            raise Refusal(
                f"Nothing was added: the limit is {_MOST_UNSEEN} pages that nobody has chosen. Narrow them with "
                "--words or --since, or save what --preview prints, edit it, and add it with --list."
            )
        wanted += [Wanted(page.url) for page in chosen]
        listed.problems += found.problems
    with opened(context) as workspace:
        if feed:
            follow_feed(workspace, feed)
        added = add_pages(workspace, wanted)
        if sitemap:
            follow_sitemap(workspace, sitemap, search, passed_over=())
        problems = [*listed.problems, *added.problems]
        problems += [
            f"{page.url} is not on the allowlist. `recledger allow` adds a site." for page in added.not_allowed
        ]
        brought, feed_problems = fetch_with_feeds(workspace)
        page_ids = {*added.page_ids, *brought}
        sound = report_problems(workspace, page_ids)
    _close(added.summary(len(sound)), problems + feed_problems, len(sound) == len(page_ids))


def extract(
    context: typer.Context,
    model: Annotated[
        str | None, typer.Option(metavar="NAME", help="A litellm name, or rules. Default: as in Settings.")
    ] = None,
    api_base: Annotated[str | None, typer.Option(metavar="URL", help="The address of the model's server.")] = None,
    judge: Annotated[str | None, typer.Option(metavar="NAME", help="A model of another provider, to agree.")] = None,
    judge_api_base: Annotated[str | None, typer.Option(metavar="URL", help="The address of its server.")] = None,
    despite_canary: Annotated[
        bool, typer.Option("--despite-canary", help="Use a quarantined model; its proposals will say so.")
    ] = False,
    again: Annotated[bool, typer.Option("--again", help="Also read pages that have been read.")] = False,
    spend_cap: Annotated[float | None, typer.Option(min=0, metavar="USD", help="Today's cap, for this run.")] = None,
    token_cap: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="The same, if the price is unknown.")
    ] = None,
) -> None:
    """Propose rows for the pages that have not been read."""
    from desktop.cli.working import FETCHING, report_problems, run_tasks
    from ledger.recommendations.pages.listing import count_proposals
    from ledger.recommendations.readers.estimate import describe_batch
    from ledger.recommendations.readers.model_setup import find_limits
    from ledger.recommendations.readers.requests import Request, check_judge, pages_to_read, request_extraction

    with opened(context) as workspace:
        given = {"api_base": api_base, "spend_cap": spend_cap, "token_cap": token_cap}
        given |= {"judge": judge, "judge_api_base": judge_api_base}
        settings = workspace.settings.for_model(model)
        if judge not in (None, settings.judge):
            settings = settings.changed(judge_api_base=None)
        settings = settings.changed(**{name: value for name, value in given.items() if value is not None})
        check_judge(settings)
        run_tasks(workspace, FETCHING, "Fetching")  # what an interrupted `add` left
        page_ids = pages_to_read(workspace, again=again)
        if page_ids and settings.calls_a_model:
            warn("\n".join(describe_batch(workspace, page_ids, settings, find_limits(settings))))
        request_extraction(workspace, page_ids, Request(settings=settings, despite_canary=despite_canary))
        run_tasks(workspace, ["extract"], "Reading")
        sound = report_problems(workspace, page_ids)
        waiting = counted(sum(count_proposals(workspace, page_ids).values()), "proposal")
    done = f"Read {counted(len(sound), 'page')} with {settings.reader}: {waiting} to check."
    _close(done if page_ids else "No page is waiting to be read.", [], len(sound) == len(page_ids))


def refresh(
    context: typer.Context,
    saved: Annotated[bool, typer.Option("--saved", help="Also fetch pages that were added as saved copies.")] = False,
) -> None:
    """Fetch pages and feeds again, and find which rows have changed."""
    from desktop.cli.working import fetch_with_feeds, report_problems
    from ledger.recommendations.pages.refresh import request_feeds, request_refresh
    from ledger.recommendations.review.recheck import standing_of_rows
    from ledger.sample.build import serving_if_sample

    with opened(context) as workspace, serving_if_sample(workspace):
        page_ids = request_refresh(workspace, saved_too=saved)
        request_feeds(workspace)
        brought, problems = fetch_with_feeds(workspace)
        page_ids += brought
        sound = report_problems(workspace, page_ids)
        standing = standing_of_rows(workspace, page_ids)
    interest = standing.pop("interest")
    done = f"Refreshed {counted(len(sound), 'page')}. Rows: {', '.join(f'{n} {how}' for how, n in standing.items())}."
    if interest:
        done += f" The interest or signals of {counted(interest, 'page')} wait to be checked."
    if unread := sum(page.status == "fetched" for page in sound):
        done += f" `recledger extract` will read {counted(unread, 'new or changed page')}."
    _close(done, problems, len(sound) == len(page_ids))


def pages(context: typer.Context, as_json: AsJson = False) -> None:
    """List the pages, with their status and any problem."""
    from ledger.recommendations.pages.listing import list_pages, page_json

    with opened(context) as workspace:
        listed = list_pages(workspace)
        if as_json:
            print_json([page_json(page) | workspace.manifest.mark for page in listed])
        elif listed:
            mark_sample(workspace)
            print_table(
                ["Id", "Status", "URL", "Title or problem"],
                [(p.id, p.status, p.url, p.problem or p.title) for p in listed],
            )
        else:
            warn("There are no pages yet. `recledger add URL` adds one.")


def remove(
    context: typer.Context,
    page: Annotated[str, typer.Argument(metavar="PAGE", help="Its id from `recledger pages`, or its URL.")],
    checker: Checker,
    with_rows: Annotated[bool, typer.Option("--with-rows", help="Withdraw its rows from the ledger too.")] = False,
) -> None:
    """Take a page out of every list, queue and refresh. `undo` brings it back."""
    from ledger.recommendations.pages.listing import find_page
    from ledger.recommendations.review.removing import count_rows_on, remove_pages

    with opened(context) as workspace:
        ids = [find_page(workspace, page).id]
        try:
            warn(f"{remove_pages(workspace, ids, checker, with_rows=with_rows)}.")
        except Refusal as refusal:
            hint = " --with-rows withdraws them too." * (not with_rows and count_rows_on(workspace, ids) > 0)
            raise Refusal(f"{refusal}{hint}") from None


def _sitemap_summary(found: "Found", search: "Search") -> str:
    chosen, offered = len(search.among(found.pages)), len(search.offered(found.pages))
    said = [f"{chosen:,} of the sitemap's {counted(len(found.pages), 'new URL')} match."]
    if offered > chosen:
        said.append(f"{offered - chosen:,} more may be advice, though their URLs do not say so: see --any-page.")
    return " ".join([*said, found.left_out()]).strip()


def _close(summary: str, problems: list[str], all_pages_sound: bool) -> None:
    for line in (*problems, summary):
        warn(line)
    if problems or not all_pages_sound:
        raise typer.Exit(1)
