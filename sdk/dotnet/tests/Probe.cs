using System;
using System.Diagnostics;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Seamless.Tests
{
    /// <summary>Plays sdk/bindings/tests/probe, on servers that the environment names.</summary>
    internal static class Probe
    {
        public static readonly TimeSpan Patience = TimeSpan.FromSeconds(60);

        public static string Given(string name) =>
            Environment.GetEnvironmentVariable($"PROBE_{name}")
            ?? throw new InvalidOperationException("Run sdk/dotnet/check.");

        /// <summary>Each test has a room of its own.</summary>
        public static ClientOptions Options([CallerMemberName] string test = "") => new()
        {
            Server = Given("SERVER"),
            Room = test.Substring(0, Math.Min(test.Length, 24)),
            Name = "Zoë",
            ConnectTimeout = Patience,
        };

        public static SeamlessClient Join([CallerMemberName] string test = "") =>
            Join(Options(test));

        public static SeamlessClient Join(ClientOptions options)
        {
            var game = new SeamlessClient(options);
            game.PlayUntil(() => options.Spectate ? game.Bodies.Count > 0 : game.OwnBody != null);
            return game;
        }

        public static ClientState Refusal(ClientOptions options)
        {
            using var game = new SeamlessClient(options);
            WaitUntil(() => game.Update() == ClientStatus.Closed);
            return game.State;
        }

        public static void WaitUntil(Func<bool> condition)
        {
            for (var waited = Stopwatch.StartNew(); !condition(); Thread.Sleep(10))
                if (waited.Elapsed > Patience) throw new TimeoutException("It never happened.");
        }

        public static void PlayUntil(
            this SeamlessClient game, Func<bool> condition, Buttons held = Buttons.None) =>
            WaitUntil(() => game.Update(held) == ClientStatus.Closed
                ? throw new InvalidOperationException(game.State.ErrorText)
                : condition());

        public static Notice Hears(
            this SeamlessClient game, Func<Notice, bool> isWanted, Buttons held = Buttons.None)
        {
            Notice notice = default;
            game.PlayUntil(() =>
            {
                while (game.TryReadNotice(out notice)) if (isWanted(notice)) return true;
                return false;
            }, held);
            return notice;
        }

        public static Body FindStatue(this SeamlessClient game)
        {
            bool HasMotto(Body body) => game.GetField(body.Id, "motto")?.AsText().Length > 0;
            game.PlayUntil(() => game.Bodies.Any(HasMotto));
            return game.Bodies.Single(HasMotto);
        }

        public static Notice Hears(this SeamlessClient game, NoticeKind kind) =>
            game.Hears(notice => notice.Kind == kind);
    }
}
