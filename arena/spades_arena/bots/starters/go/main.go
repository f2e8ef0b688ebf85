// The stream to the referee. The play is in strategy.go.

package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"runtime/debug"
	"strings"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	pb "bot/spadesv1"
)

func main() {
	log.SetFlags(0)
	address := os.Getenv("ARENA_ADDRESS")
	if address == "" {
		log.Fatal("ARENA_ADDRESS is not set. The arena sets it; try: arena play . house/random")
	}
	if err := run(address); !errors.Is(err, io.EOF) {
		log.Fatalf("Lost the referee at %s: %v", address, err)
	}
}

// run returns io.EOF when the referee ends the stream.
func run(address string) error {
	// No deadline and no keepalive: the process is frozen between its turns.
	plaintext := grpc.WithTransportCredentials(insecure.NewCredentials())
	conn, err := grpc.NewClient(address, plaintext, grpc.WithNoProxy())
	if err != nil {
		return err
	}
	defer conn.Close()
	stream, err := pb.NewRefereeClient(conn).Play(context.Background())
	if err != nil {
		return err
	}

	// A Send that fails ends the stream, and the next Recv says why.
	hello := &pb.Hello{ProtocolVersion: 1}
	_ = stream.Send(&pb.BotMessage{Kind: &pb.BotMessage_Hello{Hello: hello}})
	var rules *pb.Rules
	for {
		message, err := stream.Recv()
		if err != nil {
			return err
		}
		switch kind := message.Kind.(type) {
		case *pb.RefereeMessage_Welcome:
			rules = kind.Welcome.Rules
		case *pb.RefereeMessage_Request:
			reply := &pb.Reply{RequestId: kind.Request.Id}
			for _, decision := range kind.Request.Decisions {
				reply.Answers = append(reply.Answers, decide(newView(rules, decision)))
			}
			_ = stream.Send(&pb.BotMessage{Kind: &pb.BotMessage_Reply{Reply: reply}})
		}
	}
}

// decide turns a panic into an error, which forfeits one game where a crash would forfeit all.
func decide(view *View) (answer *pb.Answer) {
	answer = &pb.Answer{}
	defer func() {
		if cause := recover(); cause != nil {
			trace := fmt.Sprintf("panic: %v\n\n%s", cause, debug.Stack())
			answer.Move = &pb.Answer_Error{Error: strings.ToValidUTF8(trace, "?")}
		}
		answer.Note = strings.ToValidUTF8(strings.Join(view.notes, "\n"), "?")
	}()
	switch view.Decision.Kind {
	case pb.DecisionKind_DECISION_KIND_BLIND_NIL:
		answer.Move = &pb.Answer_BlindNil{BlindNil: blindNil(view)}
	case pb.DecisionKind_DECISION_KIND_BID:
		answer.Move = &pb.Answer_Bid{Bid: int32(bid(view))}
	case pb.DecisionKind_DECISION_KIND_CARD:
		answer.Move = &pb.Answer_Card{Card: pb.Card(play(view))}
	}
	return answer
}
