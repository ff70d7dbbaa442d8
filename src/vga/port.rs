//! The card's I/O ports, by name.

/// Attribute controller. Writes are index, data, index, data; a read gives the index.
pub const ATTRIBUTE: u16 = 0x3c0;
/// Attribute controller: reads the indexed register.
pub const ATTRIBUTE_READ: u16 = 0x3c1;
/// Writes the miscellaneous output register.
pub const MISC_OUTPUT_WRITE: u16 = 0x3c2;
/// Sequencer index.
pub const SEQUENCER_INDEX: u16 = 0x3c4;
/// Sequencer data.
pub const SEQUENCER_DATA: u16 = 0x3c5;
/// The mask that each pixel is ANDed with on its way to the DAC.
pub const PEL_MASK: u16 = 0x3c6;
/// Sets the DAC entry to read. A read gives 3 if this index was set last, otherwise 0.
pub const DAC_READ_INDEX: u16 = 0x3c7;
/// The DAC entry to write.
pub const DAC_WRITE_INDEX: u16 = 0x3c8;
/// DAC data: red, green, blue, and then the next entry.
pub const DAC_DATA: u16 = 0x3c9;
/// Reads the miscellaneous output register.
pub const MISC_OUTPUT_READ: u16 = 0x3cc;
/// Graphics controller index.
pub const GRAPHICS_INDEX: u16 = 0x3ce;
/// Graphics controller data.
pub const GRAPHICS_DATA: u16 = 0x3cf;
/// CRT controller index.
pub const CRTC_INDEX: u16 = 0x3d4;
/// CRT controller data.
pub const CRTC_DATA: u16 = 0x3d5;
/// Where the beam is: see [`STATUS_RETRACE`] and [`STATUS_BLANK`]. A read also makes the next
/// write to [`ATTRIBUTE`] an index.
pub const STATUS: u16 = 0x3da;

/// The bit of [`STATUS`] that is set while the beam is beside or below the picture.
pub const STATUS_BLANK: u8 = 1 << 0;
/// The bit of [`STATUS`] that is set during vertical retrace.
pub const STATUS_RETRACE: u8 = 1 << 3;
