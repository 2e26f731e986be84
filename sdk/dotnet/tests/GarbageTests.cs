using System;
using System.Numerics;
using System.Threading;
using static Seamless.Tests.Check;
using static Seamless.Tests.Probe;

namespace Seamless.Tests
{
    internal static class GarbageTests
    {
        private const int Frames = 200;

        public static void AFrameMakesNoGarbage()
        {
            using var game = Join();
            // The first sight of a text copies it, and the first call of a method may set it up.
            game.Hears(notice => notice.Label == "wave", Buttons.A);
            game.Send("ping");
            game.Hears(NoticeKind.Message);
            game.FindStatue();
            for (int frame = 0; frame < 10; frame++) Play(game, frame);

            int notices = 0;
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int frame = 0; frame < Frames || notices < Frames / 2; frame++)
                notices += Play(game, frame);
            Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);

            // So the meter does work.
            before = GC.GetAllocatedBytesForCurrentThread();
            GC.KeepAlive(new object());
            That(GC.GetAllocatedBytesForCurrentThread() > before);
        }

        internal static void ReadEverything(SeamlessClient game)
        {
            _ = (game.State, game.Link, game.OwnBody, game.Bodies.Count, game.GetCarried(0, "key"));
            _ = (game.GetPublished("greeting"), game.GetPublishedBytes("bytes"), game.FindBody(0));
            foreach (Body body in game.Bodies)
                _ = (game.Classes[body.ClassIndex], game.GetField(body.Id, "motto")?.AsText());
            foreach (ThingClass kind in game.Classes) Read(kind.Fields);
            foreach (LevelShape shape in game.Shapes) foreach (Vector2 _ in shape.Corners) { }
            foreach (Device device in game.Devices) _ = Read(device.Shapes) + Read(device.Targets);
            foreach (LevelObject each in game.Objects)
                _ = (Read(each.Points), Read(each.Properties), each.GetProperty("year"));
            foreach (TileLayer layer in game.TileLayers) Read(layer.Tiles);
            _ = Read(game.Players) + Read(game.Standings) + Read(game.Joints) + Read(game.Tilesets);
        }

        /// <summary>Gives the number of notices.</summary>
        private static int Play(SeamlessClient game, int frame)
        {
            Thread.Sleep(5);
            That(game.Update(frame % 8 < 4 ? Buttons.A : Buttons.Jump) != ClientStatus.Closed);
            if (frame % 4 == 0) game.Send("ping");
            ReadEverything(game);
            int notices = 0;
            for (; game.TryReadNotice(out Notice notice); notices++) _ = notice.Text;
            return notices;
        }

        private static int Read<T>(LiveList<T> list) where T : struct
        {
            int count = 0;
            foreach (T _ in list) count++;
            return count;
        }
    }
}
