using System;
using System.Collections.Generic;
using static Seamless.Native;

namespace Seamless
{
    /// <summary>
    /// Asks a lobby for its public rooms. Call <see cref="Update"/> once a frame until it returns
    /// true.
    /// </summary>
    public sealed unsafe class RoomList : IDisposable
    {
        private readonly RoomListHandle handle;
        private readonly List<PublicRoom> rooms = new();
        private bool isAnswered;

        /// <param name="options">Its Lobby, Token, Game and ConnectTimeout count.</param>
        public RoomList(ClientOptions options)
        {
            if (options == null) throw new ArgumentNullException(nameof(options));
            using var native = new NativeOptions();
            seamless_options raw = native.From(options);
            handle = new RoomListHandle(seamless_list_rooms(&raw));
        }

        /// <summary>This and the error are copies, and outlast <see cref="Dispose"/>.</summary>
        public IReadOnlyList<PublicRoom> Rooms => rooms;

        /// <summary>Such as "unreachable". Empty unless it has failed.</summary>
        public string ErrorCode { get; private set; } = "";

        /// <summary>A sentence for the player.</summary>
        public string ErrorText { get; private set; } = "";

        /// <summary>Whether asking again may work a little later.</summary>
        public bool ErrorIsTemporary { get; private set; }

        /// <summary>Whether the rooms, or an error, have come.</summary>
        public bool Update()
        {
            lock (handle)
            {
                if (handle.IsClosed) throw new ObjectDisposedException(nameof(RoomList));
                if (isAnswered) return true;
                if (!seamless_update_room_list(handle, out seamless_error raw)) return false;
                ErrorCode = Utf8.Decode(raw.code);
                ErrorText = Utf8.Decode(raw.text);
                ErrorIsTemporary = raw.is_temporary != 0;
                while (PublicRoom.Read(handle, rooms.Count) is PublicRoom room) rooms.Add(room);
                return isAnswered = true;
            }
        }

        /// <summary>Gives up, if the answer has not come.</summary>
        public void Dispose()
        {
            lock (handle) handle.Dispose();
        }
    }
}
