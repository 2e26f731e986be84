using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using static Seamless.Native;

namespace Seamless
{
    /// <summary>Puts options into the library's form. Their texts last until disposal.</summary>
    internal sealed unsafe class NativeOptions : IDisposable
    {
        private readonly List<IntPtr> texts = new();

        public seamless_options From(ClientOptions options)
        {
            seamless_options raw = default;
            raw.struct_size = (nuint)sizeof(seamless_options);
            raw.server = Copy(options.Server, nameof(options.Server));
            raw.ticket = Copy(options.Ticket, nameof(options.Ticket));
            raw.lobby = Copy(options.Lobby, nameof(options.Lobby));
            raw.token = Copy(options.Token, nameof(options.Token));
            raw.code = Copy(options.Code, nameof(options.Code));
            raw.party = Argument.NotNegative(options.Party, nameof(options.Party));
            raw.rating = options.Rating;
            raw.name = Copy(options.Name, nameof(options.Name));
            raw.game = Copy(options.Game, nameof(options.Game));
            raw.room = Copy(options.Room, nameof(options.Room));
            raw.level = Copy(options.Level, nameof(options.Level));
            raw.spectate = options.Spectate ? 1u : 0u;
            raw.cache_folder = Copy(options.CacheFolder, nameof(options.CacheFolder));
            raw.connect_timeout_s = options.ConnectTimeout?.TotalSeconds ?? 0;
            raw.added_round_trip_ms = options.AddedRoundTripMs;
            raw.added_jitter_ms = options.AddedJitterMs;
            raw.added_loss_percent = options.AddedLossPercent;
            if (options.PrivateRoom is RoomSetup room)
            {
                raw.private_room = 1;
                raw.room_size = Argument.NotNegative(room.Size, nameof(room.Size));
                raw.room_levels = CopyLines(room.Levels, nameof(room.Levels));
                raw.room_options = CopyPairs(room.Options, nameof(room.Options));
                raw.room_settings = CopyPairs(room.Settings, nameof(room.Settings));
            }
            return raw;
        }

        public void Dispose() => texts.ForEach(Marshal.FreeCoTaskMem);

        private byte* Copy(string? text, string name)
        {
            if (text == null) return null;
            texts.Add(Marshal.StringToCoTaskMemUTF8(Argument.Text(text, name)));
            return (byte*)texts[^1];
        }

        /// <summary>A line break in what a player typed would otherwise add an entry.</summary>
        private byte* CopyLines(IEnumerable<string> lines, string name) =>
            lines.Any(line => Argument.Text(line, name).Contains('\n'))
                ? throw new ArgumentException("It must have no line break.", name)
                : Copy(string.Join('\n', lines), name);

        private byte* CopyPairs(IDictionary<string, string> pairs, string name) =>
            pairs.Keys.Any(key => key.Contains('='))
                ? throw new ArgumentException("A key must have no '='.", name)
                : CopyLines(pairs.Select(pair => $"{pair.Key}={pair.Value}"), name);
    }
}
