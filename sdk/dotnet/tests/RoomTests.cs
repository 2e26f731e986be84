using System;
using System.IO;
using System.Linq;
using System.Numerics;
using static Seamless.Tests.Check;
using static Seamless.Tests.Probe;

namespace Seamless.Tests
{
    internal static class RoomTests
    {
        public static void JoinsAndRuns()
        {
            using var game = Join();
            ClientState state = game.State;
            Equal(("JoinsAndRuns", "probe", "yard"), (state.Room, state.Mode, state.Level));
            Equal((60, 16, true), (state.TickRate, state.ButtonCount, state.UsesAim));
            Near(20, 6, state.LevelSize);
            Equal((state.PlayerId, "Zoë"), (game.Players[0].Id, game.Players[0].Name));
            game.PlayUntil(
                () => game.OwnBody is { Position: { X: < 1 } } me && me.Has(BodyFlags.FacingLeft),
                Buttons.Left);
            That(game.OwnBody is { IsPlayer: true, Owner: null, Motion: BodyMotion.Controlled });
            Equal(Given("VERSION"), SeamlessClient.Version);
        }

        public static void SendsAllOfItsInput()
        {
            using var game = Join();
            WaitUntil(() =>
            {
                game.Update(Buttons.Up | Buttons.J, new Vector2(-0.5f, 1), -MathF.PI / 2);
                game.Send("input");
                while (game.TryReadNotice(out Notice notice))
                    if (notice.Text == "32772 -0.5 1.0 -1.0") return true;
                return false;
            });
        }

        public static void CarriesBytesAndText()
        {
            using var game = Join();
            byte[] bytes = { 0, 255, 10 };
            That(game.Send(bytes) && game.Send("日本\0語") && !game.Send(new byte[20_000]));
            That(game.Hears(NoticeKind.Message).Bytes.ToArray().SequenceEqual(bytes));
            Equal("日本\0語", game.Hears(NoticeKind.Message).Text);
            Equal(("hello", null), (game.GetPublished("greeting"), game.GetPublished("missing")));
            Equal("00-FF", BitConverter.ToString(game.GetPublishedBytes("bytes").ToArray()));
            That(game.GetPublishedBytes("missing").IsEmpty);
        }

        public static void UsesAnAbility()
        {
            using var game = Join();
            Notice wave = game.Hears(notice => notice.Label == "wave", Buttons.A);
            Equal((EventKind.Emitted, game.State.PlayerId), (wave.Event, wave.BodyId));
            Equal(7, wave.Subject);
            game.PlayUntil(() => game.GetField(wave.BodyId!.Value, "waves")?.AsInteger() > 0);
        }

        public static void HearsTheResult()
        {
            using var game = Join();
            game.Send("bot");
            game.Hears(notice => notice is { Kind: NoticeKind.Joined, Text: "Robo" });
            Equal("Robo", game.Players.Single(player => player.IsBot).Name);
            game.Send("finish");
            Equal("It is over", game.Hears(NoticeKind.Result).Text);
            Standing first = game.Standings.Single();
            Equal(("Zoë", 1, 12.5, "alone"), (first.Name, first.Place, first.Score, first.Note));
        }

        public static void Spectates()
        {
            using var player = Join();
            ClientOptions options = Options();
            options.Spectate = true;
            using var spectator = Join(options);
            int id = player.State.PlayerId!.Value;
            spectator.Watch(id);
            spectator.PlayUntil(() => spectator.FindBody(id) != null);
            That(spectator.State.PlayerId is null && spectator.OwnBody is null);
            That(spectator.GetField(id, "waves") is null && player.GetField(id, "waves") != null);
        }

        public static void MeasuresAWorseLink()
        {
            ClientOptions options = Options();
            options.AddedRoundTripMs = 200;
            options.AddedLossPercent = 20;
            using var game = Join(options);
            game.PlayUntil(() => game.Link is
            { RoundTripMs: > 190, LossPercent: > 1, DownBytesPerSecond: > 0, Inputs: > 0 });
        }

        public static void CachesTheLevel()
        {
            ClientOptions options = Options();
            (options.Level, options.CacheFolder) = ("shed", "caché");
            using var game = Join(options);
            Equal(("shed", 1), (game.State.Level, Directory.GetFiles("caché").Length));
        }

        public static void ReconnectsWithATicket()
        {
            using var game = new SeamlessClient(new() { Server = Given("CLOSED_SERVER") });
            WaitUntil(() => game.Update() == ClientStatus.Closed);
            That(game.State is
            { ErrorCode: "ticket_required", ErrorIsTemporary: false, ErrorText: not "" });
            game.Reconnect(Given("TICKET"));
            game.PlayUntil(() => game.OwnBody != null);
            Equal("ticket_used", Refusal(
                new() { Server = Given("CLOSED_SERVER"), Ticket = Given("TICKET") }).ErrorCode);
        }
    }
}
