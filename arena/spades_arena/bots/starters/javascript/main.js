// The stream to the referee. The play is in strategy.js.

import { fileURLToPath } from "node:url";
import { inspect } from "node:util";

import grpc from "@grpc/grpc-js";
import protoLoader from "@grpc/proto-loader";

import { Card } from "./card.js";
import * as strategy from "./strategy.js";
import { View } from "./view.js";

const DecisionKind = Object.freeze({ BLIND_NIL: 1, BID: 2, CARD: 3 });

/** The encoder would turn NaN into 0, which is nil, so a value of the wrong type stops here. */
function checked(value, isValid, wanted) {
  if (!isValid(value)) {
    throw new TypeError(`The strategy returned ${inspect(value)}, not ${wanted}.`);
  }
  return value;
}

const isCard = (value) => value instanceof Card;

/** Half of a surrogate pair would make the whole reply unreadable. */
const wellFormed = (text) => Buffer.from(text).toString();

async function move(view) {
  switch (view.decision.kind) {
    case DecisionKind.BLIND_NIL:
      return { blindNil: Boolean(await strategy.blindNil(view)) };
    case DecisionKind.BID:
      return { bid: checked(await strategy.bid(view), Number.isInteger, "a whole number") };
    case DecisionKind.CARD:
      return { card: checked(await strategy.play(view), isCard, "a Card").value };
  }
}

/** An exception becomes an error, which forfeits one game where a crash would forfeit all. */
async function decide(view) {
  const answer = await move(view).catch((error) => ({ error: wellFormed(inspect(error)) }));
  return { ...answer, note: wellFormed(view.notes.join("\n")) };
}

async function run(address) {
  const proto = fileURLToPath(new URL("proto/spades.proto", import.meta.url));
  const definition = protoLoader.loadSync(proto, { defaults: true, longs: Number });
  const { Referee } = grpc.loadPackageDefinition(definition).spades.v1;
  // No deadline and no keepalive: the process is frozen between its turns.
  const referee = new Referee(address, grpc.credentials.createInsecure(), {
    "grpc.enable_http_proxy": 0,
    "grpc.enable_retries": 0,
  });

  const stream = referee.play();
  stream.write({ hello: { protocolVersion: 1 } });
  let rules;
  for await (const { welcome, request } of stream) {
    if (welcome) {
      rules = welcome.rules;
    } else if (request) {
      const answers = [];
      for (const decision of request.decisions) {
        answers.push(await decide(new View(rules, decision)));
      }
      stream.write({ reply: { requestId: request.id, answers } });
    }
  }
}

const address = process.env.ARENA_ADDRESS;
if (!address) {
  console.error("ARENA_ADDRESS is not set. The arena sets it; try: arena play . house/random");
  process.exit(1);
}
try {
  await run(address);
  process.exit(0);
} catch (error) {
  console.error(`Lost the referee at ${address}: ${error.message}`);
  process.exit(1);
}
