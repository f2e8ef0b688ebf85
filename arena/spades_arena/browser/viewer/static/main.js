// The viewer. Every action becomes a change of position; the position is drawn and put in the URL.

import { gradedMoves } from "./chances.js";
import { differencesOf } from "./comparison.js";
import { button, el, fill } from "./dom.js";
import { readFragment, saveFragment } from "./fragment.js";
import { listenToKeys } from "./keys.js";
import { momentsOf } from "./moments.js";
import { STEPS, clamp, momentAt, nearest, pairOf, settle } from "./position.js";
import { openSource } from "./source.js";
import { createStage } from "./stage.js";
import { createToolbar } from "./toolbar.js";
import { createTransport } from "./transport.js";
import { GRADES } from "./words.js";

const START = { game: 1, hand: 1, order: 0, seat: null, both: false };

function problem(error, retry) {
  const text = `The replay could not be shown. ${error.message} `;
  return el(
    "p",
    { class: "v-problem", role: "alert" },
    text,
    button({ onclick: retry }, "Try again"),
  );
}

/** What a screen reader is told after a step. */
function narration({ games, position }, previous) {
  const isAmbiguous = position.both || position.game !== previous?.position.game;
  const sentences = games.flatMap((game) => {
    const { frame, isOver } = momentAt(game, position);
    return [isAmbiguous && `Game ${game.number}.`, frame?.text, isOver && game.outcome];
  });
  return sentences.filter(Boolean).join(" ");
}

function run(root, source, match) {
  const { file, start = "" } = root.dataset;
  let view;
  const filters = { kind: null, team: null, byCost: null };
  let chosenTeam = null;
  let queue = Promise.resolve();

  async function resolve(wish) {
    const game = clamp(wish.game, 1, match.winners.length);
    const settled = settle(await source.pair(pairOf(game)), { ...wish, game });
    if (!momentsOf(settled.games, { kind: filters.kind }).length) filters.kind = null;
    return { ...settled, match, file, filters };
  }

  /** `change` is a part of a position, or a function from the view to one. Changes wait their turn. */
  function move(change, { isStep = false, isQuiet = false } = {}) {
    queue = queue.then(async () => {
      const changed = typeof change === "function" ? view && change(view) : change;
      if (!changed) return;
      const wish = { ...(view?.position ?? START), ...changed };
      root.setAttribute("aria-busy", true);
      try {
        const next = { ...(await resolve(wish)), isStep };
        if (!isQuiet) actions.announce(narration(next, view));
        view = next;
        root.dataset.game = view.position.game;
        fill(problems);
        fill(notice);
        toolbar.update(view.position);
        stage.update(view);
        saveFragment(view.position, view.frame);
      } catch (error) {
        transport.pause();
        toolbar.update(view?.position ?? wish);
        fill(
          problems,
          problem(error, () => move(wish)),
        );
      }
      root.removeAttribute("aria-busy");
    });
  }

  const actions = {
    go(change, options) {
      transport.pause();
      move(change, options);
    },
    step: (size, direction) =>
      actions.go((now) => STEPS[size](now, direction), {
        isStep: size === "card" && direction > 0,
      }),
    // Autoplay would talk over a screen reader's user.
    advance: () => move((now) => STEPS.card(now, 1), { isStep: true, isQuiet: true }),
    watch: (seat, game) =>
      actions.go(({ position, frame }) => {
        if (position.seat === seat) return { seat: null };
        const decision = frame.seat && { order: undefined, trick: frame.trick };
        return { seat, game: game ?? position.game, ...decision };
      }),
    toggleBoth: () => move(({ position }) => ({ both: !position.both })),
    toMoment: (direction) =>
      actions.go(({ games, position }) => nearest(momentsOf(games, filters), position, direction)),
    toGraded: (direction) =>
      actions.go(({ games, position }) => {
        const isAnalysed = games.some((game) => game.analysis);
        if (!isAnalysed) return actions.tell("This game has not been analysed.");
        // In a seat's view only its own moves can be seen, and a filter narrows them further.
        const wanted = ({ frame, team }) =>
          (position.seat ?? frame.seat) === frame.seat &&
          (filters.team ?? team) === team &&
          (!(filters.kind in GRADES) || frame.judged.grade === filters.kind);
        const place = nearest(gradedMoves(games).filter(wanted), position, direction);
        return place ?? actions.tell(`No ${direction > 0 ? "later" : "earlier"} move is graded.`);
      }),
    toDifference: (direction) =>
      actions.go(({ pair, position }) => ({
        both: true,
        ...nearest(differencesOf(pair), position, direction),
      })),
    filter(name, chosen) {
      filters[name] = filters[name] === chosen ? null : chosen;
      move({}, { isQuiet: true });
    },
    togglePlay: () => transport.toggle(),
    changeSpeed: (by) => transport.changeSpeed(by),
    // After any step that is still on its way, so that it copies what will be on the screen.
    copy: () => queue.then(() => view && stage.copy(view, view.pair.own_team ?? chosenTeam)),
    chooseTeam(team) {
      if (view.position.both) chosenTeam = team;
    },
    help: () => help.showModal(),
    announce: (text) => fill(status, text),
    tell(text) {
      fill(notice, text);
      actions.announce(text);
    },
    async download() {
      const name = file.split(/[\\/]/).at(-1);
      el("a", { href: await source.downloadAddress(), download: name }).click();
    },
  };

  const transport = createTransport(actions);
  const toolbar = createToolbar(match, actions);
  const stage = createStage(transport, actions);
  const help = listenToKeys(root, actions);
  const problems = el("div");
  const status = el("p", { class: "visually-hidden", role: "status" });
  const notice = el("div", { class: "v-notice", "aria-hidden": "true" });
  const rules = el("p", { class: "v-rules muted" }, `Rules: ${match.rules}`);
  fill(root, toolbar.node, problems, stage.node, rules, notice, status, help);

  const open = (place) => actions.go(place && { ...place, order: undefined });
  addEventListener("hashchange", () => open(location.hash ? readFragment(location.hash) : START));
  open(readFragment(location.hash) ?? readFragment(start) ?? START);
}

async function begin(root) {
  const source = openSource(root.dataset);
  root.setAttribute("aria-busy", true);
  fill(root, el("p", { class: "muted" }, "Opening the replay…"));
  try {
    run(root, source, await source.overview());
  } catch (error) {
    fill(
      root,
      problem(error, () => begin(root)),
    );
    root.removeAttribute("aria-busy");
  }
}

begin(document.getElementById("viewer"));
