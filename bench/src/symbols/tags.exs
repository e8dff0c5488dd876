# Prints the functions, protocols and types in the files named, as Elixir parses them.
defmodule Tags do
  @definers ~w(def defp defmacro defmacrop defguard defguardp defdelegate)a

  def declared({definer, _, [head | _]}) when definer in @definers, do: name(head)
  def declared({:defprotocol, _, [{:__aliases__, meta, parts} | _]}), do: [{List.last(parts), meta[:line]}]
  def declared({:@, _, [{kind, _, [head]}]}) when kind in ~w(type typep opaque callback macrocallback)a, do: name(head)
  def declared(_), do: []

  defp name({wrapper, _, [inner, _]}) when wrapper in [:when, :"::"], do: name(inner)
  defp name({name, meta, _}) when is_atom(name) and name != :unquote, do: [{name, meta[:line]}]
  defp name(_), do: []
end

for path <- System.argv(),
    node <- path |> File.read!() |> Code.string_to_quoted!(emit_warnings: false) |> Macro.prewalker(),
    {name, line} <- Tags.declared(node),
    do: IO.puts("#{path}\t#{name}\t#{line}")
