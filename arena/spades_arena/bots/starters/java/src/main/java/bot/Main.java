package bot;

import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.StatusException;
import java.io.PrintWriter;
import java.io.StringWriter;
import spades.v1.Answer;
import spades.v1.BotMessage;
import spades.v1.Decision;
import spades.v1.Hello;
import spades.v1.RefereeGrpc;
import spades.v1.RefereeMessage;
import spades.v1.Reply;
import spades.v1.Rules;

/** The stream to the referee. The play is in Strategy.java. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws InterruptedException {
    String address = System.getenv("ARENA_ADDRESS");
    if (address == null) {
      System.err.println("ARENA_ADDRESS is not set. Try: arena play . house/random");
      System.exit(1);
    }
    // No deadline and no keepalive: the process is frozen between its turns.
    ManagedChannel channel =
        Grpc.newChannelBuilder(address, InsecureChannelCredentials.create()).disableRetry().build();
    try {
      run(channel, new Strategy());
      System.exit(0);
    } catch (StatusException error) {
      System.err.println("Lost the referee at " + address + ": " + error.getStatus());
      System.exit(1);
    }
  }

  private static void run(ManagedChannel channel, Strategy strategy)
      throws InterruptedException, StatusException {
    var stream = RefereeGrpc.newBlockingV2Stub(channel).play();
    stream.write(BotMessage.newBuilder().setHello(Hello.newBuilder().setProtocolVersion(1)).build());
    Rules rules = Rules.getDefaultInstance();
    for (RefereeMessage message; (message = stream.read()) != null; ) {
      if (message.hasWelcome()) {
        rules = message.getWelcome().getRules();
      } else if (message.hasRequest()) {
        Reply.Builder reply = Reply.newBuilder().setRequestId(message.getRequest().getId());
        for (Decision decision : message.getRequest().getDecisionsList()) {
          reply.addAnswers(decide(strategy, new View(rules, decision)));
        }
        stream.write(BotMessage.newBuilder().setReply(reply).build());
      }
    }
  }

  /** An exception becomes an error, which forfeits one game where a crash would forfeit all. */
  private static Answer decide(Strategy strategy, View view) {
    Answer.Builder answer = Answer.newBuilder();
    try {
      switch (view.decision.getKind()) {
        case DECISION_KIND_BLIND_NIL -> answer.setBlindNil(strategy.blindNil(view));
        case DECISION_KIND_BID -> answer.setBid(strategy.bid(view));
        case DECISION_KIND_CARD -> answer.setCardValue(strategy.play(view).toWire());
        default -> answer.setError("Unknown kind of decision: " + view.decision.getKindValue());
      }
    } catch (Exception | AssertionError | StackOverflowError error) {
      StringWriter trace = new StringWriter();
      error.printStackTrace(new PrintWriter(trace));
      answer.setError(trace.toString());
    }
    return answer.setNote(view.notes()).build();
  }
}
