// Package typeset sets a paper as a PDF: a title, contents, numbered sections, equations, tables and figures,
// linked references, and justified text with mathematics.
//
// Add the parts to a [Document] in reading order, then call [Document.Write]. Lengths are in points. A part that
// is given a label can be referred to from anywhere, before or after it; the label may be empty.
//
// # Markup
//
// Text is [Markup]. Constants convert to it by themselves; any other string must pass through [Plain] or
// [Textf], which keeps users' text from being read as markup.
//
//	$...$          mathematics
//	\ref{label}    a link that reads "Section 2", "Table 3", "Figure 1", "Proposition 4" or "(5)"
//	\emph{...}  \textbf{...}  \code{...}
//	\qed           the box that ends a proof
//	~              a space that does not break
//	\$ \\ \{ \} \~ the character itself
//
// # Mathematics
//
// Symbols are typed as themselves (η, ≤, ∇). Latin and small Greek letters are set in italics.
//
//	x^2  x_{k+1}  f'   scripts and primes
//	\frac{a}{b}  \sqrt{a}
//	\left( ... \right)      delimiters that grow: ( ) [ ] | ‖ ⌈ ⌉ ⌊ ⌋
//	\matrix{a & b \\ c & d} a grid, without its delimiters
//	\text{words}  \ln \log \exp \sin \cos \min \max \lim
//	\,  \quad  \qquad       spaces
//
// # How a page is made
//
// Markup becomes words, each a box of marks. Paragraphs are broken into lines, and the whole document into pages,
// by finding the breaks of least total cost. Figures and short tables float: they stand where they were added
// or head a later page, whichever leaves the pages full. Long tables run on with their header repeated.
package typeset
