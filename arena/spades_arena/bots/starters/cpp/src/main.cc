// The stream to the referee. The play is in strategy.cc.

#include <grpcpp/grpcpp.h>

#include <climits>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <memory>
#include <string>

#include "spades.grpc.pb.h"
#include "strategy.h"

namespace {

// An exception becomes an error, which forfeits one game where a crash would forfeit all.
pb::Answer Decide(View view) {
  pb::Answer answer;
  try {
    switch (view.decision.kind()) {
      case pb::DECISION_KIND_BLIND_NIL:
        answer.set_blind_nil(BlindNil(view));
        break;
      case pb::DECISION_KIND_BID:
        answer.set_bid(Bid(view));
        break;
      case pb::DECISION_KIND_CARD:
        answer.set_card(static_cast<pb::Card>(Play(view).value()));
        break;
      default:
        break;
    }
  } catch (const std::exception& error) {
    answer.set_error(std::string("exception: ") + error.what());
  } catch (...) {
    answer.set_error("The strategy threw something that is not a std::exception.");
  }
  answer.set_note(view.notes());
  return answer;
}

std::shared_ptr<grpc::Channel> Dial(const std::string& address) {
  grpc::ChannelArguments options;
  options.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  options.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  // The process is frozen between its turns, and gRPC would take the silence for a dead peer.
  options.SetInt(GRPC_ARG_HTTP2_BDP_PROBE, 0);
  options.SetInt("grpc.http2.settings_timeout", INT_MAX);
  return grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), options);
}

grpc::Status Run(const std::string& address) {
  auto referee = pb::Referee::NewStub(Dial(address));
  grpc::ClientContext context;
  auto stream = referee->Play(&context);

  pb::BotMessage outgoing;
  outgoing.mutable_hello()->set_protocol_version(1);
  stream->Write(outgoing);
  pb::Rules rules;
  for (pb::RefereeMessage message; stream->Read(&message);) {
    if (message.has_welcome()) {
      rules = message.welcome().rules();
    } else if (message.has_request()) {
      outgoing.Clear();
      pb::Reply& reply = *outgoing.mutable_reply();
      reply.set_request_id(message.request().id());
      for (const pb::Decision& decision : message.request().decisions()) {
        *reply.add_answers() = Decide(View(rules, decision));
      }
      stream->Write(outgoing);
    }
  }
  return stream->Finish();
}

}  // namespace

int main() {
  // Standard output is a pipe, and what stayed in its buffer would be lost in a crash.
  std::cout << std::unitbuf;
  const char* address = std::getenv("ARENA_ADDRESS");
  if (address == nullptr) {
    std::cerr << "ARENA_ADDRESS is not set. The arena sets it; try: arena play . house/random\n";
    return EXIT_FAILURE;
  }
  if (grpc::Status status = Run(address); !status.ok()) {
    std::cerr << "Lost the referee at " << address << ": " << status.error_message() << "\n";
    return EXIT_FAILURE;
  }
}
