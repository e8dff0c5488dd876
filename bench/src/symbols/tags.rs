// Prints the functions and types that syn finds, and the lines that it leaves as bare tokens.
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{ForeignItem, ImplItem, Item, TraitItem};

struct Tags(String);

impl Tags {
    fn tag(&self, name: &syn::Ident) {
        println!("{}\t{name}\t{}", self.0, name.span().start().line);
    }

    fn skip(&self, node: &impl Spanned) {
        let span = node.span();
        println!("{}\t\t{}\t{}", self.0, span.start().line, span.end().line);
    }
}

impl Visit<'_> for Tags {
    fn visit_signature(&mut self, signature: &syn::Signature) {
        self.tag(&signature.ident);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.skip(call);
    }

    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Struct(it) => self.tag(&it.ident),
            Item::Union(it) => self.tag(&it.ident),
            Item::Enum(it) => self.tag(&it.ident),
            Item::Trait(it) => self.tag(&it.ident),
            Item::Type(it) => self.tag(&it.ident),
            Item::Verbatim(tokens) => self.skip(tokens),
            Item::Macro(syn::ItemMacro { ident: Some(name), .. }) => return self.tag(name),
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_impl_item(&mut self, item: &ImplItem) {
        match item {
            ImplItem::Type(it) => self.tag(&it.ident),
            ImplItem::Verbatim(tokens) => self.skip(tokens),
            _ => visit::visit_impl_item(self, item),
        }
    }

    fn visit_trait_item(&mut self, item: &TraitItem) {
        match item {
            TraitItem::Type(it) => self.tag(&it.ident),
            TraitItem::Verbatim(tokens) => self.skip(tokens),
            _ => visit::visit_trait_item(self, item),
        }
    }

    fn visit_foreign_item(&mut self, item: &ForeignItem) {
        match item {
            ForeignItem::Type(it) => self.tag(&it.ident),
            ForeignItem::Verbatim(tokens) => self.skip(tokens),
            _ => visit::visit_foreign_item(self, item),
        }
    }
}

fn main() {
    for path in std::env::args().skip(1) {
        match syn::parse_file(&std::fs::read_to_string(&path).unwrap()) {
            Ok(file) => Tags(path).visit_file(&file),
            Err(_) => println!("{path}\t\t1\t{}", 1 << 30),
        }
    }
}
