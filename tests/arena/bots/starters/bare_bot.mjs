// A bot with no gRPC or protobuf library, using only what docs/protocol.md and the .proto say.

import http2 from "node:http2";
import net from "node:net";

function varint(number) {
  return number < 128 ? [number] : [(number % 128) + 128, ...varint(Math.floor(number / 128))];
}

const numberField = (field, value) => [...varint(8 * field), ...varint(value)];
const messageField = (field, bytes) => [...varint(8 * field + 2), ...varint(bytes.length), ...bytes];

/** Each field's values, by its number. */
function fieldsOf(bytes) {
  let at = 0;
  const next = () => (bytes[at] < 128 ? bytes[at++] : bytes[at++] - 128 + 128 * next());
  const fields = {};
  while (at < bytes.length) {
    const [tag, value] = [next(), next()];
    (fields[tag >> 3] ??= []).push(tag % 8 === 2 ? bytes.subarray(at, (at += value)) : value);
  }
  return fields;
}

function answer(bytes) {
  const { 1: kind, 7: legalCards, 8: legalBids } = fieldsOf(bytes);
  if (kind[0] === 1) return numberField(1, 0);
  return kind[0] === 2 ? numberField(2, legalBids[0][0]) : numberField(3, legalCards[0][0]);
}

const address = process.env.ARENA_ADDRESS;
const [host, port] = address.split(":");
const where = host === "unix" ? { path: address.slice("unix://".length) } : { host, port };
const session = http2.connect("http://localhost", { createConnection: () => net.connect(where) });
const stream = session.request({
  ":method": "POST",
  ":path": "/spades.v1.Referee/Play",
  "content-type": "application/grpc",
  te: "trailers",
});

function send(bytes) {
  const prefix = Buffer.alloc(5);
  prefix.writeUInt32BE(bytes.length, 1);
  stream.write(Buffer.from([...prefix, ...bytes]));
}

function receive(bytes) {
  const request = fieldsOf(bytes)[2];
  if (!request) return;
  const { 1: id, 2: decisions = [] } = fieldsOf(request[0]);
  const answers = decisions.flatMap((decision) => messageField(2, answer(decision)));
  send(messageField(2, [...numberField(1, id[0]), ...answers]));
}

let pending = Buffer.alloc(0);
stream.on("data", (chunk) => {
  pending = Buffer.concat([pending, chunk]);
  for (let end; pending.length >= 5 && pending.length >= (end = 5 + pending.readUInt32BE(1)); ) {
    receive(pending.subarray(5, end));
    pending = pending.subarray(end);
  }
});
stream.on("end", () => process.exit(0));
send(messageField(1, numberField(1, 1)));
