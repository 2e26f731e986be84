using System;
using System.Numerics;
using System.Runtime.InteropServices;
using static Seamless.Native;

namespace Seamless
{
    /// <summary>
    /// A game's connection to a Seamless server. Call <see cref="Update"/> once a frame, and draw
    /// what it then holds. No call waits for the network. Units are metres, seconds and radians,
    /// with y up. All that it gives is a copy.
    /// </summary>
    public sealed unsafe class SeamlessClient : IDisposable
    {
        private readonly Session session;
        private bool awaitsLevel;

        /// <summary>
        /// Starts to connect. Options that make no sense, such as a player's mistyped address,
        /// close it with the <see cref="ClientState.ErrorCode"/> "bad_option".
        /// </summary>
        public SeamlessClient(ClientOptions? options = null)
        {
            using var native = new NativeOptions();
            seamless_options raw = native.From(options ?? new ClientOptions());
            session = new Session(new ClientHandle(seamless_connect(&raw)));
        }

        /// <summary>The native library's, such as "0.1.0".</summary>
        public static string Version => Utf8.Decode(seamless_version());

        public ClientState State
        {
            get { lock (session) return ClientState.Read(session); }
        }

        public LinkStats Link
        {
            get { lock (session) return LinkStats.Read(session); }
        }

        /// <summary>Null for a spectator, and while the local player has none.</summary>
        public Body? OwnBody
        {
            get { lock (session) return Body.ReadOwn(session); }
        }

        /// <summary>Players and things in view, by ascending id.</summary>
        public LiveList<Body> Bodies => new(session, (s, _, i) => Body.Read(s, i));

        public LiveList<ThingClass> Classes => new(session, (s, _, i) => ThingClass.Read(s, i));

        /// <summary>Everyone in the room, in view or not, by ascending id.</summary>
        public LiveList<Player> Players => new(session, (s, _, i) => Player.Read(s, i));

        /// <summary>Of the last result among the notices read.</summary>
        public LiveList<Standing> Standings => new(session, (s, _, i) => Standing.Read(s, i));

        /// <summary>Terrain, zones and platforms. Each device has its own.</summary>
        public LiveList<LevelShape> Shapes => new(session, (s, _, i) => LevelShape.Read(s, i));

        public LiveList<Device> Devices => new(session, (s, _, i) => Device.Read(s, i));

        public LiveList<LevelJoint> Joints => new(session, (s, _, i) => LevelJoint.Read(s, i));

        public LiveList<LevelObject> Objects => new(session, (s, _, i) => LevelObject.Read(s, i));

        public LiveList<Tileset> Tilesets => new(session, (s, _, i) => Tileset.Read(s, i));

        /// <summary>In the order of drawing.</summary>
        public LiveList<TileLayer> TileLayers => new(session, (s, _, i) => TileLayer.Read(s, i));

        /// <summary>Call it once a frame, in menus too, with all that the player holds.</summary>
        /// <param name="buttons">Those that the game does not use count for nothing.</param>
        /// <param name="stick">From -1 to 1 each way, if the game has one.</param>
        /// <param name="aim">An angle from the right, if the game has one.</param>
        public ClientStatus Update(
            Buttons buttons = Buttons.None, Vector2 stick = default, float aim = 0)
        {
            if ((uint)buttons > ushort.MaxValue)
                throw new ArgumentOutOfRangeException(nameof(buttons), buttons, "There are 16.");
            seamless_input raw = default;
            raw.struct_size = (nuint)sizeof(seamless_input);
            raw.buttons = (uint)buttons;
            raw.stick_x = Argument.Finite(stick.X, nameof(stick));
            raw.stick_y = Argument.Finite(stick.Y, nameof(stick));
            raw.aim = Argument.Finite(aim, nameof(aim));
            lock (session) return (ClientStatus)seamless_update_input(session.Handle, &raw);
        }

        /// <summary>Takes the oldest unread notice. The newest 1,024 are kept.</summary>
        public bool TryReadNotice(out Notice notice)
        {
            lock (session)
            {
                if (Notice.TryRead(session, out notice))
                {
                    awaitsLevel |= notice.Kind == NoticeKind.Stage;
                    return true;
                }
                if (!awaitsLevel || State.Level.Length == 0) return false;
                awaitsLevel = false;
                notice = Notice.LevelReady(session);
                return true;
            }
        }

        /// <summary>Null unless it is in view. A player's id is also its body's.</summary>
        public Body? FindBody(int id)
        {
            lock (session) return Body.Find(session, Argument.NotNegative(id, nameof(id)));
        }

        /// <summary>
        /// Of a player, a body in view, a device or a platform. Null if there is no such thing or
        /// field, or if this player may not see it.
        /// </summary>
        public Value? GetField(int id, string name)
        {
            uint holder = Argument.NotNegative(id, nameof(id));
            Argument.Text(name, nameof(name));
            lock (session) return Value.ReadField(session, holder, name);
        }

        /// <summary>How many pickups of a kind a player has taken on this level.</summary>
        public int GetCarried(int player, string kind)
        {
            uint id = Argument.NotNegative(player, nameof(player));
            lock (session)
            {
                fixed (byte* text = session.Encode(Argument.Text(kind, nameof(kind))))
                    return seamless_carried(session.Handle, id, text);
            }
        }

        /// <summary>What the rules published under a key, or null.</summary>
        public string? GetPublished(string key) => FindPublished(key)?.Text;

        /// <summary>The same as bytes, which are empty if there is nothing.</summary>
        public ReadOnlyMemory<byte> GetPublishedBytes(string key) => FindPublished(key)?.Bytes;

        /// <summary>Sends up to 16 KiB to the room's rules, reliably and in order.</summary>
        /// <returns>False if it is longer, too much is waiting, or there is no session.</returns>
        public bool Send(ReadOnlySpan<byte> message)
        {
            lock (session)
            {
                fixed (byte* bytes = &MemoryMarshal.GetReference(message))
                    return seamless_send(session.Handle, bytes, (nuint)message.Length);
            }
        }

        /// <inheritdoc cref="Send(ReadOnlySpan{byte})"/>
        public bool Send(string message)
        {
            if (message == null) throw new ArgumentNullException(nameof(message));
            lock (session) return Send(session.Encode(message)[..^1]);
        }

        /// <summary>Centres the view on a body while the local player has none.</summary>
        public void Watch(int body)
        {
            lock (session) seamless_watch(session.Handle, Argument.NotNegative(body, nameof(body)));
        }

        /// <summary>Connects afresh, and takes the seat back if it is still held.</summary>
        /// <param name="ticket">A new one, or with a lobby a new token, in case it is not.</param>
        public void Reconnect(string? ticket = null)
        {
            lock (session)
            {
                fixed (byte* text = session.Encode(Argument.Text(ticket ?? "", nameof(ticket))))
                    seamless_reconnect(session.Handle, text);
            }
        }

        /// <summary>Leaves. Any later call throws <see cref="ObjectDisposedException"/>.</summary>
        public void Dispose()
        {
            lock (session) session.Dispose();
        }

        private CachedText? FindPublished(string key)
        {
            lock (session)
            {
                fixed (byte* text = session.Encode(Argument.Text(key, nameof(key))))
                {
                    nuint size;
                    byte* value = seamless_published(session.Handle, text, &size);
                    return value == null ? null : session.Copy(value, size);
                }
            }
        }
    }
}
