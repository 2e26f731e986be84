using System;
using System.Linq;
using static Seamless.Tests.Check;
using static Seamless.Tests.Probe;

namespace Seamless.Tests
{
    internal static class LobbyTests
    {
        public static void MeetsByACode()
        {
            ClientOptions options = Lobby();
            options.PrivateRoom = new()
            {
                Size = 2,
                Levels = { "shed", "yard" },
                Options = { ["greeting"] = "a=b" },
                Settings = { ["player.run_speed"] = "7", ["player.collide"] = "true" },
            };
            using var host = Join(options);
            options = Lobby();
            options.Code = host.State.Code.ToLowerInvariant();
            using var friend = Join(options);
            Equal((host.State.Room, "shed"), (friend.State.Room, friend.State.Level));
            friend.PlayUntil(() => friend.GetPublished("run_speed") != null);
            Equal("7", friend.GetPublished("run_speed"));
            Equal("a=b", friend.GetPublished("greeting"));
            Equal("room_full", Refusal(options).ErrorCode);
        }

        public static void ListsTheRoomOfQuickPlay()
        {
            using var game = Join(Lobby());
            using var list = new RoomList(Lobby());
            WaitUntil(list.Update);
            list.Dispose();
            PublicRoom room = list.Rooms.Single(each => each.Name == game.State.Room);
            Equal(("", "probe", 4), (list.ErrorCode, room.Game, room.Size));
            Throws<ObjectDisposedException>(() => list.Update());
        }

        public static void SignsInWithAToken()
        {
            var options = new ClientOptions { Lobby = Given("CLOSED_LOBBY") };
            Equal("token_required", Refusal(options).ErrorCode);
            options.Token = Given("TOKEN");
            using var game = Join(options);
        }

        public static void PassesOnRefusals()
        {
            ClientOptions options = Lobby();
            options.Code = "AAAAAA";
            Equal("unknown_code", Refusal(options).ErrorCode);
            (options.Code, options.Party) = (null, 5);
            That(Refusal(options).ErrorText.Contains("party"));

            using var list = new RoomList(new() { Lobby = "nonsense://" });
            WaitUntil(list.Update);
            That(list is { ErrorCode: "bad_option", ErrorText: not "", Rooms: { Count: 0 } });
        }

        private static ClientOptions Lobby() =>
            new() { Lobby = Given("LOBBY"), ConnectTimeout = Patience };
    }
}
