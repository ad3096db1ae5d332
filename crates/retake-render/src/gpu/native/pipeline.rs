//! The one shader that draws every kind of quad, and what it is bound to.

use super::device::Gpu;
use crate::{batch::NEAREST_NUDGE, gpu::MASK_ROW};
use retake_core::draw::Quad;

/// The bind groups, as the shader numbers them.
pub const SURFACE_GROUP: u32 = 0;
pub const MASK_GROUP: u32 = 1;
pub const PAGE_GROUP: u32 = 2;

pub struct Pipeline {
    pub pipeline: wgpu::RenderPipeline,
    /// The surface's width and height, as floats.
    pub surface_size: wgpu::Buffer,
    pub surface_binding: wgpu::BindGroup,
    texture_layout: wgpu::BindGroupLayout,
}

impl Pipeline {
    /// `format` must not be an sRGB one: colours blend as the bytes that they are, as on the CPU.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let surface_layout = layout_of(
            gpu,
            wgpu::ShaderStages::VERTEX,
            wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Uniform,
                has_dynamic_offset: false,
                min_binding_size: None,
            },
        );
        let texture_layout = layout_of(
            gpu,
            wgpu::ShaderStages::FRAGMENT,
            wgpu::BindingType::Texture {
                sample_type: wgpu::TextureSampleType::Float { filterable: false },
                view_dimension: wgpu::TextureViewDimension::D2,
                multisampled: false,
            },
        );
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[&surface_layout, &texture_layout, &texture_layout].map(Some),
            ..Default::default()
        });
        let surface_size = gpu.buffer(16, wgpu::BufferUsages::UNIFORM);
        let surface_binding = bind(gpu, &surface_layout, surface_size.as_entire_binding());
        let pipeline = compile(gpu, &layout, format);
        Self { pipeline, surface_size, surface_binding, texture_layout }
    }

    /// A texture for the shader to read, and what to bind for it.
    pub fn texture(
        &self,
        gpu: &Gpu,
        size: [u32; 2],
        format: wgpu::TextureFormat,
    ) -> (wgpu::Texture, wgpu::BindGroup) {
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let texture = gpu.texture(size, format, usage);
        let view = texture.create_view(&Default::default());
        (texture, bind(gpu, &self.texture_layout, wgpu::BindingResource::TextureView(&view)))
    }
}

fn compile(
    gpu: &Gpu,
    layout: &wgpu::PipelineLayout,
    format: wgpu::TextureFormat,
) -> wgpu::RenderPipeline {
    let source = format!(
        "const NEAREST_NUDGE = {NEAREST_NUDGE:?}f; const MASK_ROW = {MASK_ROW}u;\n{}",
        include_str!("quad.wgsl")
    );
    let module = &gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some("quad.wgsl"),
        source: wgpu::ShaderSource::Wgsl(source.into()),
    });
    let quads = wgpu::VertexBufferLayout {
        array_stride: size_of::<Quad>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x2, 1 => Float32x2, 2 => Float32x2, 3 => Uint32x2, 4 => Unorm8x4, 5 => Uint32
        ],
    };
    let target = wgpu::ColorTargetState {
        format,
        blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        write_mask: wgpu::ColorWrites::ALL,
    };
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("quads"),
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[Some(quads)],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(target)],
        }),
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

/// The layout of a group that holds one thing.
fn layout_of(
    gpu: &Gpu,
    visibility: wgpu::ShaderStages,
    ty: wgpu::BindingType,
) -> wgpu::BindGroupLayout {
    let entries = &[wgpu::BindGroupLayoutEntry { binding: 0, visibility, ty, count: None }];
    gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
}

fn bind(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    resource: wgpu::BindingResource,
) -> wgpu::BindGroup {
    let entries = &[wgpu::BindGroupEntry { binding: 0, resource }];
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
}
