"""`make bench`. Name parts to run only those, and add --quick to shorten the long ones."""

import os
import platform
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from statistics import median, quantiles

from tests.bench import drawing, footprint, mock_board, onlookers, timing, tv_costs
from tests.bench.calls import calls_for_hits

MOST_CALLS = 117
missed = []


def apart(*calls):
    """Run calls side by side, each in a fresh process, so that none inherits another's tuning."""
    with ProcessPoolExecutor(len(calls), get_context("spawn"), max_tasks_per_child=1) as pool:
        return [future.result() for future in [pool.submit(*call) for call in calls]]


def p95(samples):
    return quantiles(samples, n=20)[-1]


def p99(samples):
    return quantiles(samples, n=100, method="inclusive")[-1]


def ms(seconds):
    return f"{seconds * 1000:.3f} ms" if abs(seconds) < 0.01 else f"{seconds * 1000:.0f} ms"


def report(measure, figures, met=None):
    print(
        f"{measure:<34}{figures}{'' if met is None else '  met' if met else '  MISSED'}", flush=True
    )
    if met is False:
        missed.append(measure)


def ratio(measure, ours, theirs, limit, beside, show=ms):
    figures = f"{show(ours)}; {beside} {show(theirs)}; {ours / theirs:.2f}x (at most {limit}x)"
    report(measure, figures, ours <= limit * theirs)


def in_turns(measure, processes, count):
    """Return our samples and the floor's. Several processes even out one's luck with memory."""
    runs = [apart((measure, count))[0] for _ in range(processes)]
    return [[sample for samples in side for sample in samples] for side in zip(*runs, strict=True)]


def calls(quick):
    count = median(hit.total() for hit in calls_for_hits())
    report("Calls from edge to lamp", f"{count} (at most {MOST_CALLS})", count <= MOST_CALLS)


def press(quick):
    ours, floor = in_turns(timing.presses, 1 if quick else 4, 50)
    (usual,) = apart((timing.usual_presses, 10 if quick else 30))
    ratio("Press to lamp, median", median(ours), median(floor), 1.3, "floor")
    ratio("Press to lamp, p95", p95(ours), p95(floor), 1.5, "floor")
    report("  the usual script", f"median {ms(median(usual))}, p95 {ms(p95(usual))}")


def beat(quick):
    duration = 30 if quick else 120
    ours, bare = apart((timing.our_beat, duration), (timing.bare_beat, duration))
    tenth = len(ours) // 10
    drift = median(ours[-tenth:]) - median(ours[:tenth])
    report(
        f"Drift over {duration} s",
        f"{ms(drift)} from the first tenth to the last",
        abs(drift) < 0.001,
    )
    ratio("Tick lateness, p95", p95(ours), p95(bare), 2.5, "bare wait")
    report("  the usual script", f"{apart((timing.usual_beat, 10))[0]:.1f} ticks a second")


def sign(quick):
    costs, duration = drawing.score_bytes(), 4 if quick else 8
    figures = f"median {median(costs)}, most {max(costs)}; luma 1,034"
    report("Bus bytes for a changed score", figures, max(costs) <= 1034 / 4)
    ours, luma = (
        apart((count, duration))[0] for count in (drawing.lock_frames, drawing.luma_frames)
    )
    report("Lock Picker's frames a second", f"{ours:.1f}; luma {luma:.1f}", ours >= 50)


def games(quick):
    for game, call in {
        "sjoelen": (drawing.frame_costs, "sjoelen"),
        "sandbox": (drawing.frame_costs, "sandbox"),
        "four piled up": (drawing.piled_up_costs,),
    }.items():
        (costs,) = apart(call)
        figures = f"median {ms(median(costs))}, p95 {ms(p95(costs))}"
        report(f"Step and drawing, {game}", figures, p95(costs) < 0.001)


def library(quick):
    (speed,) = apart((mock_board.seconds_played_in_a_second, 120 if quick else 600))
    report("MockBoard's play in a CPU second", f"{speed:.0f} s (at least 100)", speed >= 100)


def idle(quick):
    ours, usual, (share, megabytes) = apart(
        (footprint.our_idling, 60 if quick else 120),
        (footprint.usual_idling, 10),
        (onlookers.idle_tv, 20 if quick else 120),
    )
    report("Idle wake-ups a second", f"{ours:.2f}; the usual script {usual:.0f}", ours <= 0.5)
    report("The idle TV's share of a core", f"{share:.2%} (under 2%)", share < 0.02)
    report("The idle TV's memory at most", f"{megabytes:.1f} MB (under 80 MB)", megabytes < 80)


def busy(quick):
    ours, floor = in_turns(onlookers.presses_under_load, 1 if quick else 3, 84)
    for name, figure, limit in (("median", median, 1.3), ("p95", p95, 2), ("p99", p99, 3)):
        ratio(f"Press to lamp, busy, {name}", figure(ours), figure(floor), limit, "floor")


def tv(quick):
    ((sign, screen),) = apart((onlookers.score_delays, 25 if quick else 80))
    for where, delays, limit in (("sign", sign, 0.010), ("TV", screen, 0.020)):
        figures = f"median {ms(median(delays))}, p95 {ms(p95(delays))} (within {ms(limit)})"
        report(f"Press to score on the {where}", figures, p95(delays) <= limit)
    ((costs, areas),) = apart((onlookers.changed_score_costs,))
    figures = f"median {ms(median(costs))}, p95 {ms(p95(costs))} (under 3 ms)"
    report("CPU for a changed score at 1080p", figures, p95(costs) < 0.003)
    report("  share of the screen written", f"median {median(areas):.0%}, most {max(areas):.0%}")


def tv_frames(quick):
    for game in tv_costs.GAMES:
        messages = tv_costs.game_messages(game, 700 if quick else 4000)
        ((ours, whole),) = apart((tv_costs.frame_costs, messages))
        ratio(f"The TV's frame, {game}, p95", p95(ours), p95(whole), 0.5, "drawn whole")


def tv_pages(quick):
    runs = [apart((tv_costs.page_costs,))[0] for _ in range(1 if quick else 3)]
    costs = {name: median(pages[name] for pages, _ in runs) for name in runs[0][0]}
    frame, dearest = median(frame for _, frame in runs), max(costs, key=costs.get)
    ratio("The TV's dearest change of page", costs[dearest], frame, 10, f"to {dearest}; a frame")
    others = {name: costs[name] for name in ("new best", "idle")}
    others["the median"] = median(costs.values())
    report("  others", "; ".join(f"{name} {cost / frame:.1f}x" for name, cost in others.items()))
    (megabytes,) = apart((tv_costs.most_megabytes,))
    report("The busy TV's memory at most", f"{megabytes:.1f} MB (under 80 MB)", megabytes < 80)


def noise(quick):
    ((share, hertz),) = apart((footprint.chatter_cost, 3 if quick else 8))
    figures = f"{share:.2%} of a core at {hertz / 1000:.1f} kHz (under 5%)"
    report("A chattering line, once named", figures, share < 0.05)


def launch(quick):
    ours, imports = (
        [median(column) for column in zip(*samples, strict=True)]
        for samples in footprint.launches(7 if quick else 21)
    )
    ratio("Launch to ready", ours[0], imports[0], 2, "imports alone")
    ratio("Resident memory", ours[1], imports[1], 1.4, "imports alone", "{:.1f} MB".format)


def scores(quick):
    for count in (10_000, 100_000):
        ready, rank, save = footprint.with_scores(count)
        report(
            f"With {count:,} scores",
            f"launch {ms(ready)}, rank {ms(rank)}, save {ms(save)}",
            save < 0.5,
        )


def web(quick):
    from tests.bench import web_costs  # Only this part needs Playwright and the built site.

    size = web_costs.compressed_megabytes()
    report("The site, compressed", f"{size:.1f} MB (at most 11)", size <= 11)
    ours, bare = web_costs.starts(2 if quick else 5)
    ratio("The page's first frame", median(ours), median(bare), 2.5, "bare Pyodide")
    for tab in ("Play", "Inspect"):
        answer = median(web_costs.lamp_answers(15 if quick else 40, tab))
        report(
            f"Key to lamp under {tab}, median", f"{ms(answer)} (at most 1/60 s)", answer <= 1 / 60
        )


MOSTLY_ASLEEP = (beat, idle)  # These two run side by side, after the rest.

if __name__ == "__main__":
    everything = (
        calls,
        press,
        busy,
        tv,
        tv_frames,
        tv_pages,
        noise,
        sign,
        games,
        library,
        launch,
        scores,
        beat,
        idle,
    )
    parts = {part.__name__: part for part in (*everything, web)}
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    chosen = [parts[name] for name in options.parts] or everything
    for part in chosen:
        if part not in MOSTLY_ASLEEP:
            part(options.quick)
    with ThreadPoolExecutor() as pool:
        for running in [
            pool.submit(part, options.quick) for part in MOSTLY_ASLEEP if part in chosen
        ]:
            running.result()
    raise SystemExit(f"Missed: {', '.join(missed)}" if missed else 0)
