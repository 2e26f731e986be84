using System.Numerics;
using static Seamless.Native;

namespace Seamless
{
    /// <summary>Reads the points of an object.</summary>
    internal static class LevelPoint
    {
        public static Vector2? Read(Session session, nuint owner, nuint index) =>
            seamless_object_point_at(session.Handle, owner, index, out seamless_point raw)
                ? new(raw.x, raw.y)
                : null;
    }
}
