//! The stream to the referee. The play is in strategy.rs.

#[allow(dead_code)] // A strategy may use any part of these, or none.
mod card;
#[allow(dead_code)]
mod hand;
#[allow(dead_code)]
mod sampler;
mod strategy;
#[allow(dead_code)]
mod view;
mod pb {
    tonic::include_proto!("spades.v1");
}

use std::error::Error;
use std::panic::{self, AssertUnwindSafe};

use tokio::sync::mpsc;
use tokio_stream::wrappers::UnboundedReceiverStream;
use tonic::transport::Endpoint;

use pb::referee_client::RefereeClient;
use pb::{Answer, BotMessage, DecisionKind, Hello, Reply, Rules};
use pb::{answer::Move, bot_message, referee_message};
use view::View;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let mut address = std::env::var("ARENA_ADDRESS").or(Err(
        "ARENA_ADDRESS is not set. Try: arena play . house/random",
    ))?;
    if !address.starts_with("unix:") {
        address.insert_str(0, "http://");
    }
    // No deadline and no keepalive: the process is frozen between its turns.
    let mut referee = RefereeClient::new(Endpoint::from_shared(address)?.connect().await?);

    let (sender, outgoing) = mpsc::unbounded_channel();
    let send = |kind| sender.send(BotMessage { kind: Some(kind) });
    // Queued before the call, which returns only when the referee has answered it.
    send(bot_message::Kind::Hello(Hello {
        protocol_version: 1,
        ..Hello::default()
    }))?;
    let call = referee.play(UnboundedReceiverStream::new(outgoing));
    let mut incoming = call.await?.into_inner();

    let mut rules = Rules::default();
    while let Some(message) = incoming.message().await? {
        match message.kind {
            Some(referee_message::Kind::Welcome(welcome)) => {
                rules = welcome.rules.unwrap_or_default();
            }
            Some(referee_message::Kind::Request(request)) => {
                let decisions = request.decisions.into_iter();
                let views = decisions.map(|decision| View::new(rules, decision));
                send(bot_message::Kind::Reply(Reply {
                    request_id: request.id,
                    answers: views.map(decide).collect(),
                    ..Reply::default()
                }))?;
            }
            None => {}
        }
    }
    Ok(())
}

/// A panic becomes an error, which forfeits one game where a crash would forfeit all.
fn decide(mut view: View) -> Answer {
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| match view.decision.kind() {
        DecisionKind::BlindNil => Some(Move::BlindNil(strategy::blind_nil(&mut view))),
        DecisionKind::Bid => Some(Move::Bid(strategy::bid(&mut view) as i32)),
        DecisionKind::Card => Some(Move::Card(strategy::play(&mut view).to_wire())),
        DecisionKind::Unspecified => None,
    }));
    let chosen = outcome.unwrap_or_else(|cause| {
        let formatted = cause.downcast_ref::<String>().map(String::as_str);
        let text = formatted.or(cause.downcast_ref::<&str>().copied());
        Some(Move::Error(format!("panic: {}", text.unwrap_or("?"))))
    });
    Answer {
        r#move: chosen,
        note: view.notes.join("\n"),
    }
}
