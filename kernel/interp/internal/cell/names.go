package cell

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"
)

// Declared lists the top-level names that a declaration or statement makes. A
// method is named "Type.Method".
func Declared(node ast.Node) []string {
	var names []string
	switch node := node.(type) {
	case *ast.DeclStmt:
		return Declared(node.Decl)
	case *ast.GenDecl:
		for _, spec := range node.Specs {
			names = append(names, Declared(spec)...)
		}
	case *ast.TypeSpec:
		names = append(names, node.Name.Name)
	case *ast.ValueSpec:
		for _, name := range node.Names {
			names = append(names, name.Name)
		}
	case *ast.FuncDecl:
		if receiver := Receiver(node); receiver != "" {
			return []string{receiver + "." + node.Name.Name}
		}
		names = append(names, node.Name.Name)
	case *ast.AssignStmt:
		for _, target := range node.Lhs {
			if name, ok := target.(*ast.Ident); ok && node.Tok == token.DEFINE {
				names = append(names, name.Name)
			}
		}
	}
	return names
}

// Receiver returns the name of a method's type, or "" for a function.
func Receiver(decl *ast.FuncDecl) (name string) {
	if decl.Recv.NumFields() > 0 {
		ast.Inspect(decl.Recv.List[0].Type, func(n ast.Node) bool {
			if ident, ok := n.(*ast.Ident); ok && name == "" {
				name = ident.Name
			}
			return true
		})
	}
	return name
}

// Free lists the names that node uses and does not itself declare. The key of a
// composite literal counts, since syntax cannot tell a field from a variable.
func Free(node ast.Node) []string {
	s := &scopes{free: map[string]bool{}, declared: map[string]bool{}}
	ast.Walk(s, node)
	return slices.Sorted(maps.Keys(s.free))
}

// scopes is a visitor that stands in one scope.
type scopes struct {
	outer    *scopes
	free     map[string]bool // found so far, and shared by all scopes
	declared map[string]bool // in this one
}

func (s *scopes) inner() *scopes { return &scopes{s, s.free, map[string]bool{}} }

func (s *scopes) walk(nodes ...ast.Expr) {
	for _, node := range nodes {
		if node != nil {
			ast.Walk(s, node)
		}
	}
}

func (s *scopes) declare(names []string) {
	for _, name := range names {
		s.declared[name] = true
	}
}

func (s *scopes) function(body *ast.BlockStmt, lists ...*ast.FieldList) {
	inner := s.inner()
	for _, list := range lists {
		if list == nil {
			continue
		}
		for _, field := range list.List {
			s.walk(field.Type)
			for _, name := range field.Names {
				inner.declared[name.Name] = true
			}
		}
	}
	if body != nil {
		ast.Walk(inner, body)
	}
}

// Visit walks the parts of a node in the order in which its names come into scope.
func (s *scopes) Visit(node ast.Node) ast.Visitor {
	switch node := node.(type) {
	case *ast.Ident:
		scope := s
		for scope != nil && !scope.declared[node.Name] {
			scope = scope.outer
		}
		if scope == nil && node.Name != "_" {
			s.free[node.Name] = true
		}
	case *ast.SelectorExpr:
		s.walk(node.X)
	case *ast.Field:
		s.walk(node.Type)
	case *ast.FuncDecl:
		s.function(node.Body, node.Recv, node.Type.TypeParams, node.Type.Params, node.Type.Results)
	case *ast.FuncLit:
		s.function(node.Body, node.Type.Params, node.Type.Results)
	case *ast.ValueSpec:
		s.walk(node.Type)
		s.walk(node.Values...)
		s.declare(Declared(node))
	case *ast.TypeSpec:
		s.declare(Declared(node))
		return s
	case *ast.AssignStmt:
		s.walk(node.Rhs...)
		s.declare(Declared(node))
		s.walk(node.Lhs...)
	case *ast.RangeStmt:
		s.walk(node.X)
		inner := s.inner()
		inner.declare(Declared(&ast.AssignStmt{Lhs: []ast.Expr{node.Key, node.Value}, Tok: node.Tok}))
		inner.walk(node.Key, node.Value)
		ast.Walk(inner, node.Body)
	case *ast.BranchStmt:
	case *ast.LabeledStmt:
		ast.Walk(s, node.Stmt)
	case *ast.BlockStmt, *ast.IfStmt, *ast.ForStmt:
		return s.inner()
	case *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.CaseClause, *ast.CommClause:
		return s.inner()
	default:
		return s
	}
	return nil
}
