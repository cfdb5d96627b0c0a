//! Framebuffers through fbdev.

use std::ffi::CStr;
use std::fs::{self, File};
use std::io;

use framebuffer::{FixScreeninfo, Framebuffer, VarScreeninfo};
use naqbu_render::Bitfield;

use super::device::{Device, FramebufferInfo, Framebuffers, ModeReader};
use super::driver::Driver;
use super::geometry::VideoMode;
use crate::node::Node;

// From linux/fb.h.
const TYPE_PACKED_PIXELS: u32 = 0;
const VISUAL_TRUE_COLOUR: u32 = 2;
const VISUAL_DIRECT_COLOUR: u32 = 4;
const ACTIVATE_ON_VERTICAL_BLANK: u32 = 16;

/// `/dev/fb0` and its fellows.
pub struct Fbdev;

impl Framebuffers for Fbdev {
    type Device = Framebuffer;

    fn candidates(&self) -> Vec<FramebufferInfo> {
        let named = |node: Node| {
            let name = fs::read_to_string(format!("/sys/class/graphics/fb{}/name", node.number));
            FramebufferInfo { node, name: name.unwrap_or_default().trim().to_owned() }
        };
        Node::list("/dev".as_ref(), "fb").into_iter().map(named).collect()
    }

    fn open(&self, node: &Node) -> io::Result<Framebuffer> {
        // The crate keeps an error only as text, and a refusal must be recognised to be explained.
        File::options().read(true).write(true).open(&node.path)?;
        Framebuffer::new(&node.path).map_err(io::Error::other)
    }
}

impl Device for Framebuffer {
    fn mode(&self) -> VideoMode {
        describe(&self.var_screen_info, &self.fix_screen_info)
    }

    fn mode_reader(&self) -> io::Result<ModeReader> {
        let file = self.device.try_clone()?;
        Ok(Box::new(move || {
            let variable = Self::get_var_screeninfo(&file).map_err(io::Error::other)?;
            Ok(describe(&variable, &Self::get_fix_screeninfo(&file).map_err(io::Error::other)?))
        }))
    }

    fn memory(&mut self) -> &mut [u8] {
        &mut self.frame
    }

    fn flush(&mut self) {
        let name = CStr::from_bytes_until_nul(&self.fix_screen_info.id).unwrap_or_default();
        // An SPI panel's driver would keep the frame waiting for the whole transfer.
        if Driver::of(name.to_str().unwrap_or_default()).is_drm() {
            // It fails only in a kernel whose drivers keep no copies.
            let _ = self.device.sync_data();
        }
    }

    fn pan(&mut self, top: u32) -> io::Result<()> {
        let request = VarScreeninfo {
            yoffset: top,
            activate: ACTIVATE_ON_VERTICAL_BLANK,
            ..self.var_screen_info.clone()
        };
        // The crate keeps the cause only as text, but makes no other call after the one that failed.
        Self::pan_display(&self.device, &request).map(drop).map_err(|_| io::Error::last_os_error())
    }
}

fn describe(variable: &VarScreeninfo, fixed: &FixScreeninfo) -> VideoMode {
    let channels = [&variable.red, &variable.green, &variable.blue, &variable.transp];
    VideoMode {
        width: variable.xres,
        height: variable.yres,
        virtual_height: variable.yres_virtual,
        offset: (variable.xoffset, variable.yoffset),
        stride: fixed.line_length,
        memory_length: fixed.smem_len,
        pan_step: fixed.ypanstep.into(),
        true_colour: fixed.fb_type == TYPE_PACKED_PIXELS
            && [VISUAL_TRUE_COLOUR, VISUAL_DIRECT_COLOUR].contains(&fixed.visual),
        bits_per_pixel: variable.bits_per_pixel,
        channels: channels.map(|field| Bitfield::new(field.offset, field.length)),
    }
}
