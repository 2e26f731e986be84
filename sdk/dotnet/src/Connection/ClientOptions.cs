using System;

namespace Seamless
{
    /// <summary>Where to connect, and as whom. What a ticket says beats these.</summary>
    public sealed class ClientOptions
    {
        /// <summary>"host", "host:port" or "[IPv6]:port". By default, 127.0.0.1:7777.</summary>
        public string? Server { get; set; }

        /// <summary>From the game's backend. An open server needs none.</summary>
        public string? Ticket { get; set; }

        /// <summary>
        /// Such as "https://play.example.com". It finds a room, in place of <see cref="Server"/>
        /// and <see cref="Ticket"/>: by quick play, unless there is a <see cref="Code"/>, a
        /// <see cref="Room"/> or a <see cref="PrivateRoom"/>.
        /// </summary>
        public string? Lobby { get; set; }

        /// <summary>For the lobby, from the studio's accounts. A guest has none.</summary>
        public string? Token { get; set; }

        /// <summary>Of a room to join through the lobby, as the player typed it.</summary>
        public string? Code { get; set; }

        /// <summary>Has the lobby make a room that only its code finds.</summary>
        public RoomSetup? PrivateRoom { get; set; }

        /// <summary>
        /// Seats for the lobby to hold together, this one included. The others join by the code.
        /// </summary>
        public int Party { get; set; }

        /// <summary>A guest's, for the lobby to find near ones. 0 is none.</summary>
        public double Rating { get; set; }

        public string? Name { get; set; }

        /// <summary>One of those that the server offers. By default, its first.</summary>
        public string? Game { get; set; }

        /// <summary>By default, any with a free seat.</summary>
        public string? Room { get; set; }

        public string? Level { get; set; }

        /// <summary>Watch without a seat.</summary>
        public bool Spectate { get; set; }

        /// <summary>Where levels are kept between runs. By default, they are not.</summary>
        public string? CacheFolder { get; set; }

        /// <summary>By default, 10 seconds.</summary>
        public TimeSpan? ConnectTimeout { get; set; }

        /// <summary>Makes the link worse than it is, to try a game on it.</summary>
        public double AddedRoundTripMs { get; set; }

        /// <inheritdoc cref="AddedRoundTripMs"/>
        public double AddedJitterMs { get; set; }

        /// <inheritdoc cref="AddedRoundTripMs"/>
        public double AddedLossPercent { get; set; }
    }
}
