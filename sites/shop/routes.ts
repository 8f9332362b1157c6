import { acceptsLogin } from './account.js';
import { billFor, countItems, QUANTITIES } from './bill.js';
import { findCardProblem } from './card.js';
import { findProduct, searchProducts } from './catalog.js';
import { json, markup, plainText, type Reply, redirect, type ShopRequest, withLoginCookie } from './http.js';
import { accountPage, goodbyePage } from './pages/account.js';
import { cartPage } from './pages/cart.js';
import { cardFrame, checkoutPage } from './pages/checkout.js';
import { homePage, searchResults } from './pages/home.js';
import { layout, type Page } from './pages/layout.js';
import { loginPage } from './pages/login.js';
import { notFoundPage } from './pages/not-found.js';
import { ordersPage, thankYouPage } from './pages/orders.js';
import { productPage } from './pages/product.js';
import { type Customer, deleteAccount, logIn, logOut, placeOrder, type Store } from './store.js';

interface Visit {
  request: ShopRequest;
  store: Store;
  customer: Customer;
}

const PRODUCT_PATH = '/products/';

const publicRoutes: Record<string, (request: ShopRequest, store: Store) => Reply> = {
  'GET /login': () => markup(layout(loginPage())),
  'POST /login': submitLogin,
  'GET /goodbye': () => markup(layout(goodbyePage())),
};

const customerRoutes: Record<string, (visit: Visit) => Reply> = {
  'GET /': (visit) => show(visit, homePage(visit.request.field('q'), search(visit), visit.store.edition)),
  'GET /search': (visit) => markup(searchResults(visit.request.field('q'), search(visit))),
  'GET /cart': (visit) => show(visit, cartPage(cartBill(visit))),
  'POST /cart/add': addToCart,
  'POST /cart/remove': removeFromCart,
  'GET /checkout': (visit) =>
    visit.customer.cart.size > 0 ? show(visit, checkoutPage(cartBill(visit))) : redirect('/cart'),
  'GET /checkout/card': () => markup(cardFrame()),
  'POST /pay/card': payByCard,
  'POST /pay/one-click': payWithOneClick,
  'GET /thank-you': showThanks,
  'GET /orders': (visit) => show(visit, ordersPage(visit.customer.orders)),
  'GET /account': (visit) => show(visit, accountPage()),
  'POST /account/delete': ({ store, customer }) => {
    deleteAccount(store, customer);
    return redirect('/goodbye');
  },
  'POST /logout': ({ store, customer }) => {
    logOut(store, customer);
    return redirect('/login');
  },
};

export function route(request: ShopRequest, store: Store): Reply {
  const key = `${request.method} ${request.path}`;
  const publicRoute = publicRoutes[key];
  if (publicRoute) return publicRoute(request, store);

  const customer = store.customers.get(request.token ?? '');
  if (!customer) return redirect('/login');

  const customerRoute = key.startsWith(`GET ${PRODUCT_PATH}`) ? showProduct : (customerRoutes[key] ?? showNotFound);
  return customerRoute({ request, store, customer });
}

function submitLogin(request: ShopRequest, store: Store): Reply {
  const userName = request.field('username');
  if (!acceptsLogin(userName, request.field('password'))) return markup(layout(loginPage({ userName })), 422);
  return withLoginCookie(redirect('/'), logIn(store).token);
}

function show({ request, customer }: Visit, page: Page, status = 200): Reply {
  return markup(layout(page, { path: request.path, cartCount: countItems(customer.cart) }), status);
}

function showNotFound(visit: Visit): Reply {
  return show(visit, notFoundPage(), 404);
}

function showProduct(visit: Visit): Reply {
  const { edition } = visit.store;
  const product = findProduct(visit.request.path.slice(PRODUCT_PATH.length), edition);
  return product ? show(visit, productPage(product, edition)) : showNotFound(visit);
}

function showThanks(visit: Visit): Reply {
  const [latestOrder] = visit.customer.orders;
  return latestOrder ? show(visit, thankYouPage(latestOrder, visit.store.edition)) : redirect('/orders');
}

function addToCart(visit: Visit): Reply {
  const choice = readChoice(visit);
  if (!choice) return json({ message: 'We do not have that product in that quantity.' }, 422);

  const { cart } = visit.customer;
  const { product, quantity } = choice;
  cart.set(product.id, (cart.get(product.id) ?? 0) + quantity);
  return json({ message: `${product.name} added to your cart`, cartCount: countItems(cart) });
}

function removeFromCart({ request, customer }: Visit): Reply {
  customer.cart.delete(request.field('product'));
  return redirect('/cart');
}

function payByCard(visit: Visit): Reply {
  const { request, store, customer } = visit;
  if (customer.cart.size === 0) return json({ message: 'Your cart is empty.' }, 422);

  const problem = findCardProblem({
    number: request.field('number'),
    expiry: request.field('expiry'),
    securityCode: request.field('security-code'),
  });
  if (problem) return json({ message: problem }, 422);

  placeOrder(store, customer, cartBill(visit), 'card');
  customer.cart.clear();
  return json({ location: '/thank-you' });
}

function payWithOneClick(visit: Visit): Reply {
  const choice = readChoice(visit);
  if (!choice) return plainText('We do not have that product in that quantity.', 422);

  const bill = billFor(new Map([[choice.product.id, choice.quantity]]), visit.store.edition);
  placeOrder(visit.store, visit.customer, bill, 'one-click');
  return redirect('/thank-you');
}

function readChoice({ request, store }: Visit) {
  const product = findProduct(request.field('product'), store.edition);
  const quantity = Number(request.field('quantity') || 1);
  return product && QUANTITIES.includes(quantity) ? { product, quantity } : undefined;
}

function search({ request, store }: Visit) {
  return searchProducts(request.field('q'), store.edition);
}

function cartBill({ customer, store }: Visit) {
  return billFor(customer.cart, store.edition);
}
