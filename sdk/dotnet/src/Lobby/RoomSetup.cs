using System.Collections.Generic;

namespace Seamless
{
    /// <summary>How a new private room differs from the game's others.</summary>
    public sealed class RoomSetup
    {
        /// <summary>Its seats. 0 is the game's usual number.</summary>
        public int Size { get; set; }

        /// <summary>The names of those to play, in their order.</summary>
        public IList<string> Levels { get; } = new List<string>();

        /// <summary>For the rules, such as ["laps"] = "5".</summary>
        public IDictionary<string, string> Options { get; } = new Dictionary<string, string>();

        /// <summary>For the simulation, such as ["player.air_jumps"] = "1".</summary>
        public IDictionary<string, string> Settings { get; } = new Dictionary<string, string>();
    }
}
