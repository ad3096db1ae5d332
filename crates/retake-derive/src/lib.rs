//! Internal to Retake: `#[derive(Saveable)]`. What it writes calls `saves/shapes.rs` in the core.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::{Data, DeriveInput, Error, Field, Fields, Result, ext::IdentExt, spanned::Spanned};

/// Lets a struct or an enum be saved, and read from a data file.
///
/// A field that the file lacks is `None` if it is an `Option`. Mark any other `#[saved(default)]`, or
/// `#[saved(default = 3)]`, to let it be left out.
#[proc_macro_derive(Saveable, attributes(saved))]
pub fn derive_saveable(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    syn::parse(input).and_then(saveable).unwrap_or_else(Error::into_compile_error).into()
}

fn saveable(DeriveInput { ident, mut generics, data, .. }: DeriveInput) -> Result<TokenStream> {
    let (write, read) = match data {
        Data::Struct(data) => {
            let Code { pattern, write, read } = code_for(quote!(Self), &data.fields)?;
            (quote!(#pattern => #write), read)
        }
        Data::Enum(data) => {
            let (mut names, mut writes, mut reads) = (Vec::new(), Vec::new(), Vec::new());
            for syn::Variant { ident, fields, .. } in &data.variants {
                let Code { pattern, write, read } = code_for(quote!(Self::#ident), fields)?;
                let name = ident.unraw().to_string();
                writes.push(quote!(#pattern => ::retake::Saved::variant(#name, #write)));
                reads.push(quote!(#name => #read));
                names.push(name);
            }
            let read = quote!({
                let (name, saved) = saved.into_variant(&[#(#names),*])?;
                let read = || -> ::core::result::Result<Self, ::retake::Mismatch> {
                    match name { #(#reads,)* _ => ::core::unreachable!() }
                };
                read().map_err(|mismatch| mismatch.in_field(name))
            });
            (quote!(#(#writes),*), read)
        }
        Data::Union(_) => return Err(Error::new(ident.span(), "a union cannot be saved")),
    };
    generics.type_params_mut().for_each(|it| it.bounds.push(syn::parse_quote!(::retake::Saveable)));
    let (parameters, arguments, conditions) = generics.split_for_impl();
    Ok(quote! {
        #[automatically_derived]
        impl #parameters ::retake::Saveable for #ident #arguments #conditions {
            fn to_saved(&self) -> ::retake::Saved {
                match *self { #write }
            }

            fn from_saved(saved: ::retake::Saved) -> ::core::option::Option<Self> {
                <Self as ::retake::Saveable>::read_saved(saved).ok()
            }

            fn read_saved(saved: ::retake::Saved) -> ::core::result::Result<Self, ::retake::Mismatch> {
                #read
            }
        }
    })
}

/// For a struct, or for one variant of an enum.
struct Code {
    /// Borrows each field.
    pattern: TokenStream,
    /// From those to a `Saved`.
    write: TokenStream,
    /// From `saved` to a `Result`.
    read: TokenStream,
}

fn code_for(path: TokenStream, fields: &Fields) -> Result<Code> {
    let (members, count) = (Vec::from_iter(fields.members()), fields.len());
    let locals = Vec::from_iter((0..count).map(|index| format_ident!("field_{index}")));
    // With the type's own place, so that an error points at the field that cannot be saved.
    let written = Vec::from_iter(fields.iter().zip(&locals).map(|(Field { ty, .. }, local)| {
        quote_spanned!(ty.span()=> <#ty as ::retake::Saveable>::to_saved(#local))
    }));
    let defaults: Vec<_> = fields.iter().map(default_of).collect::<Result<_>>()?;
    let ok = quote!(::core::result::Result::Ok);
    let (write, read) = match fields {
        Fields::Named(_) => {
            let names = fields.iter().flat_map(|field| &field.ident);
            let names = Vec::from_iter(names.map(|name| name.unraw().to_string()));
            let read = quote!({
                let mut fields = saved.into_fields(&[#(#names),*])?;
                #ok(#path { #(#members: fields.take(#names, || #defaults)?),* })
            });
            (quote!(::retake::Saved::record([#((#names, #written)),*])), read)
        }
        Fields::Unnamed(_) if count == 1 => {
            (quote!(#(#written)*), quote!(::retake::Saveable::read_saved(saved).map(#path)))
        }
        Fields::Unnamed(_) => {
            let read = quote!({
                let [#(#locals),*] = saved.into_items()?;
                #ok(#path(#(#locals.read()?),*))
            });
            (quote!(::retake::Saved::list([#(#written),*])), read)
        }
        Fields::Unit => {
            (quote!(::retake::Saved::NOTHING), quote!(saved.into_nothing().map(|()| #path)))
        }
    };
    Ok(Code { pattern: quote!(#path { #(#members: ref #locals),* }), write, read })
}

/// An `Option` of what a field is when it is left out.
fn default_of(field: &Field) -> Result<TokenStream> {
    let mut default = quote!(::core::option::Option::None);
    for attribute in field.attrs.iter().filter(|attribute| attribute.path().is_ident("saved")) {
        attribute.parse_nested_meta(|meta| {
            if !meta.path.is_ident("default") || field.ident.is_none() {
                return Err(meta.error("a named field can have `default`, or `default = VALUE`"));
            }
            let value = match meta.value() {
                Ok(value) => value.parse()?,
                Err(_) => quote!(::core::default::Default::default()),
            };
            default = quote!(::core::option::Option::Some(#value));
            Ok(())
        })?;
    }
    Ok(default)
}
