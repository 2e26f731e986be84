using System;
using System.Linq;
using System.Reflection;
using System.Threading;
using static Seamless.Tests.Check;
using static Seamless.Tests.Probe;

namespace Seamless.Tests
{
    internal static class SafetyTests
    {
        public static void RefusesWrongArguments()
        {
            using var game = Join();
            Throws<ArgumentOutOfRangeException>(() => game.Update((Buttons)(-1)));
            Throws<ArgumentOutOfRangeException>(() => game.Update(aim: float.NaN));
            Throws<ArgumentOutOfRangeException>(() => game.FindBody(-1));
            Throws<ArgumentOutOfRangeException>(() => game.Bodies[-1]);
            Throws<ArgumentOutOfRangeException>(() => game.Objects[int.MaxValue]);
            Throws<ArgumentOutOfRangeException>(() => game.Shapes[0].Corners[8]);
            Throws<ArgumentNullException>(() => game.GetField(0, null!));
            Throws<ArgumentNullException>(() => game.Send((string)null!));
            Throws<ArgumentNullException>(() => new RoomList(null!));
            Throws<ArgumentException>(() => game.GetPublished("greeting\0"));
            Equal(null, game.FindBody(int.MaxValue));
            Equal((0, 0), (default(Device).Shapes.Count, default(LevelObject).Points.Count));

            ClientOptions options = Options();
            options.PrivateRoom = new() { Options = { ["greeting"] = "hi\nbots=true" } };
            Throws<ArgumentException>(() => new SeamlessClient(options));
            (options.PrivateRoom, options.AddedLossPercent) = (null, double.NaN);
            Equal("bad_option", Refusal(options).ErrorCode);
        }

        public static void RefusesEveryCallOnceDisposed()
        {
            var game = Join();
            (Player player, TileLayer layer) = (game.Players[0], game.TileLayers[0]);
            game.Dispose();
            game.Dispose();
            Equal(("Zoë", "Ground"), (player.Name, layer.Name));
            Throws<ObjectDisposedException>(() => layer.Tiles[0]);
            Throws<ObjectDisposedException>(() => game.Bodies.Count);
            Throws<ObjectDisposedException>(() => game.Send(new byte[1]));
            foreach (var method in typeof(SeamlessClient).GetMethods().Where(CallsTheLibrary))
            {
                object?[] arguments = method.GetParameters()
                    .Select(each => each.ParameterType == typeof(string) ? "" : null)
                    .ToArray<object?>();
                Throws<ObjectDisposedException>(() => method.Invoke(
                    game, BindingFlags.DoNotWrapExceptions, null, arguments, null));
            }
        }

        public static void IsDisposedWhileAnotherThreadReads()
        {
            var game = Join();
            int frames = 0;
            var reader = new Thread(() => Throws<ObjectDisposedException>(() =>
            {
                for (; ; Interlocked.Increment(ref frames)) GarbageTests.ReadEverything(game);
            }));
            reader.Start();
            game.PlayUntil(() => Volatile.Read(ref frames) > 100);
            game.Dispose();
            That(reader.Join(Patience));
        }

        public static void LeavesWhenForgotten()
        {
            using var witness = Join();
            // On a thread that ends, since Mono takes whatever is on a stack for a reference.
            var kept = new SeamlessClient?[1];
            var thread = new Thread(() => kept[0] = Join());
            thread.Start();
            witness.PlayUntil(() => !thread.IsAlive && witness.Players.Count == 2);
            kept[0] = null;
            GC.Collect();
            GC.WaitForPendingFinalizers();
            // A player that only fell silent would keep its seat for 30 s.
            double givenUp = witness.State.Tick + 20 * witness.State.TickRate;
            witness.Hears(NoticeKind.Left);
            That(witness.State.Tick < givenUp);
        }

        /// <summary>Lists do so once they are read. Reflection cannot pass a span.</summary>
        private static bool CallsTheLibrary(MethodInfo method) =>
            method.DeclaringType == typeof(SeamlessClient) && !method.IsStatic
            && method.Name != nameof(SeamlessClient.Dispose)
            && !method.ReturnType.Name.StartsWith("LiveList", StringComparison.Ordinal)
            && method.GetParameters().All(each => each.ParameterType != typeof(ReadOnlySpan<byte>));
    }
}
