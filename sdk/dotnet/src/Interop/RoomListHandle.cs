using System;
using System.Runtime.InteropServices;

namespace Seamless
{
    /// <summary>Owns a native list of rooms.</summary>
    internal sealed class RoomListHandle : SafeHandle
    {
        public RoomListHandle(IntPtr list) : base(IntPtr.Zero, ownsHandle: true) => handle = list;

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.seamless_destroy_room_list(handle);
            return true;
        }
    }
}
